services:
  hegemon:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    env_file: ../.env
    environment: # these win over any paths in .env, which are the host's
      HEGEMON_DB: /data/hegemon.db
      HEGEMON_BACKUPS: /data/backups
    volumes:
      - data:/data
    # Docker restarts within seconds. The bot itself waits before logging in when Discord's 1000 a day run low.
    restart: unless-stopped
    init: true
    stop_grace_period: 30s
    read_only: true
    tmpfs: /tmp
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: local # it rotates

volumes:
  data:
    name: hegemon_data
