import subprocess
import sys


def test_a_package_never_hides_the_function_of_its_name():
    code = (
        "import inspector, inspector.triage.store, inspector.forensics.timeline\n"
        "print(callable(inspector.triage), callable(inspector.forensics))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["True", "True"]
