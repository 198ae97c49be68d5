# `docker compose up` runs everything at http://127.0.0.1:8000.
# The first password: `docker compose run --rm secrets cat /run/goldnote/admin`.
name: goldnote

x-confined: &confined
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  networks: [inside]

x-environment: &environment
  GOLDNOTE_HOST: 0.0.0.0
  GOLDNOTE_THREADS: ${GOLDNOTE_THREADS:-2}

x-goldnote: &goldnote
  <<: *confined
  image: goldnote/service:0.1.0
  pull_policy: never
  init: true
  environment: *environment
  entrypoint: [sh, -c, 'set -a && . /run/goldnote/env && exec "$$@"', goldnote]
  volumes: ["secrets:/run/goldnote:ro", /tmp]
  depends_on:
    mongodb: {condition: service_healthy}
    redis: {condition: service_started}

x-store: &store
  <<: *confined
  user: "999:999"
  tmpfs: [/tmp]
  environment: {HOME: /tmp}
  depends_on:
    secrets: {condition: service_completed_successfully}

services:
  secrets:
    image: goldnote/service:0.1.0
    build: {context: ., target: service}
    network_mode: none
    volumes: ["secrets:/run/goldnote"]
    command:
      - sh
      - -ec
      - |
        cd /run/goldnote
        [ -e env ] && exit
        for name in secret admin mongodb redis; do
          python -c 'import secrets; print(secrets.token_hex(20))' > $$name
        done
        cat > env.new <<END
        GOLDNOTE_SECRET=$$(cat secret)
        GOLDNOTE_ADMIN_PASSWORD=$$(cat admin)
        GOLDNOTE_MONGO_URL='mongodb://goldnote:$$(cat mongodb)@mongodb/?directConnection=true'
        GOLDNOTE_REDIS_URL='redis://:$$(cat redis)@redis/0'
        END
        mv env.new env

  mongodb:
    <<: *store
    image: mongo:8.0
    entrypoint: [sh, -c, "PASSWORD=$$(cat /run/goldnote/mongodb) exec sh /files/mongodb.sh"]
    volumes: ["secrets:/run/goldnote:ro", "./charts/goldnote/files:/files:ro", "mongodb:/data/db"]
    healthcheck:
      test: PASSWORD=$$(cat /run/goldnote/mongodb) mongosh --quiet /files/mongodb-ready.js
      start_period: 2m
      start_interval: 2s

  redis:
    <<: *store
    image: redis:8
    entrypoint: [sh, -c, "PASSWORD=$$(cat /run/goldnote/redis) exec sh /files/redis.sh"]
    volumes: ["secrets:/run/goldnote:ro", "./charts/goldnote/files:/files:ro"]

  gateway:
    <<: *goldnote
    command: python -m goldnote_gateway
    networks: [inside, outside]
    ports: ["${GOLDNOTE_LISTEN:-127.0.0.1:8000}:8000"]
  ehr:
    <<: *goldnote
    command: python -m goldnote_ehr
    networks: [inside, outside]
    environment: {<<: *environment, GOLDNOTE_MLLP_HOST: 0.0.0.0, GOLDNOTE_MLLP_PORT: "2575"}
    ports: ["${GOLDNOTE_MLLP_LISTEN:-127.0.0.1:2575}:2575"]
  agreement: {<<: *goldnote, command: python -m goldnote_agreement}
  suggest: {<<: *goldnote, command: python -m goldnote_suggest}
  ontology: {<<: *goldnote, command: python -m goldnote_ontology}
  documents: {<<: *goldnote, command: python -m goldnote_documents}

  ehr-worker:
    <<: *goldnote
    command: python -m goldnote_ehr worker ehr
    networks: [inside, outside]
  agreement-worker: {<<: *goldnote, command: python -m goldnote_agreement worker agreement}
  suggest-worker: {<<: *goldnote, command: python -m goldnote_suggest worker suggest}
  ontology-worker: {<<: *goldnote, command: python -m goldnote_ontology worker ontology}
  documents-worker: {<<: *goldnote, command: python -m goldnote_documents worker documents}
  train-worker:
    <<: *goldnote
    image: goldnote/training:0.1.0
    pull_policy: build
    build: {context: ., target: training}
    command: python -m goldnote_suggest worker train

networks:
  inside: {internal: true}
  outside: {}

volumes:
  secrets: {}
  mongodb: {}
