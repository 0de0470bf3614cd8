# Failures that libraries are known to have. docs/known-issues.md has the format and the rules for adding one.
version: 1
issues: []
