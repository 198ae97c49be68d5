# A single-node replica set. Slow operations go unlogged, because they may hold patient text.
set -eu
umask 077
printf %s "$PASSWORD" > /tmp/keyfile
exec mongod --replSet goldnote --keyFile /tmp/keyfile --bind_ip_all --quiet \
  --slowOpSampleRate 0 --slowms 2147483647
