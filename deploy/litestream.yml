# For Litestream 0.5.10 or later, run as the bot's user. See docs/hosting.md.
#   GUILDS   the absolute path of the data folder's guilds directory
#   REPLICA  where the copies go: file:///mnt/replica, s3://bucket/arbiter, ...
snapshot:
  interval: 24h
  retention: 168h

dbs:
  - dir: ${GUILDS}
    pattern: "*.db"
    watch: true # servers that start playing later
    replica:
      url: ${REPLICA}
