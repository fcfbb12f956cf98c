packages:
  - packages/*
  - apps/*
  - e2e
# Every native tool here ships its binary in a registry package.
ignoreScripts: true
