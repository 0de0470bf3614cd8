"""The parts of ci/releases."""
