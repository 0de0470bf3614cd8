version: 1
suppressions: []
