# Each real fault ever found, as the smallest case that shows it. known-issues.yaml has the causes.
version: 1
cases:
  - sort:n=1
