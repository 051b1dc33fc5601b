# Bones and PostgreSQL, for Caddy on the host. See docs/hosts.md.
services:
  bones:
    build: .
    restart: unless-stopped
    depends_on:
      database:
        condition: service_healthy
    environment:
      BONES_DATABASE: postgresql://bones@database/bones
      PGPASSWORD: ${POSTGRES_PASSWORD:?Choose a password, and put it in .env}
      BONES_PUBLIC_URL: ${BONES_PUBLIC_URL:-}
      # Connections from the host arrive from the network's gateway.
      BONES_TRUSTED_PROXY: 172.29.81.1
    ports:
      - 127.0.0.1:8150:8150
    volumes:
      - bones:/data

  database:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: bones
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Choose a password, and put it in .env}
    healthcheck:
      # Over TCP, since the first start runs a passing server that listens only on its socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, bones]
      interval: 5s
      retries: 12
    volumes:
      - database:/var/lib/postgresql/data

networks:
  default:
    ipam:
      config:
        - subnet: 172.29.81.0/24
          gateway: 172.29.81.1

volumes:
  bones:
  database:
