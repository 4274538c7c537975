services:
  arbiter:
    build: .
    env_file: .env
    environment:
      # The volume, whatever .env says for running outside Docker.
      ARBITER_DATA_DIR: /data
      # Imports and exports use scratch files as large as a campaign, so these go on disk too.
      TMPDIR: /data
    volumes:
      - data:/data
      # Only volumes can be written. For ARBITER_BACKUP_DIR=/backups, add one that user 10001 owns:
      # - /mnt/backups:/backups
    restart: unless-stopped
    stop_grace_period: 30s
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: local # rotates by itself

volumes:
  data:
