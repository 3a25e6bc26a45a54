services:
  hegemon:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    env_file: ../.env
    environment: # these win over any paths in .env, which are the host's
      HEGEMON_DB: ${COMPOSED_DB:-/data/hegemon.db}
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

  postgres: # no port is published, so only the bot reaches it
    profiles: [postgres]
    image: postgres:15
    environment:
      POSTGRES_USER: hegemon
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-} # the image refuses an empty one
    volumes:
      - postgres:/var/lib/postgresql/data
    restart: unless-stopped
    logging:
      driver: local

volumes:
  data:
    name: hegemon_data
  postgres:
    name: hegemon_postgres
