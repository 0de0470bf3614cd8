version: 1
survivors: []
