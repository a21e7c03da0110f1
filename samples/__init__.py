"""Makes the sample collection in `library/`: python -m samples library"""
