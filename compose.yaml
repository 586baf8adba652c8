# Without a name, a new release in another folder would get an empty volume.
name: rpsbot

services:
  rpsbot:
    build: .
    env_file: .env
    volumes:
      - data:/data
    restart: unless-stopped
    stop_grace_period: 30s
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: local # unlike the default, it limits the logs' size

volumes:
  data:
