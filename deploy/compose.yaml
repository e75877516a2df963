# One Library behind Caddy: DOMAIN=library.example.org docker compose -f deploy/compose.yaml up -d
# `docker-compose config` accepts this file. It has never been run.

name: endpaper

services:
  endpaper:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    restart: unless-stopped
    environment:
      ENDPAPER_PUBLIC_URL: https://${DOMAIN:?set DOMAIN to this host's name}
      ENDPAPER_PROXIES: 172.29.80.10
    ports:
      - "4000:4000"
    volumes:
      - library:/data
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    ulimits:
      nofile: 65536
    stop_grace_period: 20s

  caddy:
    image: caddy:2
    restart: unless-stopped
    command: caddy reverse-proxy --from ${DOMAIN} --to endpaper:4080
    ports:
      - "80:80"
      - "443:443"
    volumes:
      - certificates:/data
    networks:
      default:
        # Fixed, so that the game can believe this address and no other.
        ipv4_address: 172.29.80.10

networks:
  default:
    ipam:
      config:
        - subnet: 172.29.80.0/24

volumes:
  library:
  certificates:
