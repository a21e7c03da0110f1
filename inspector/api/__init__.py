"""What programs, the command line and the app call: one module per job."""
