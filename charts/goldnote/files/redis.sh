# Redis carries only job ids, and can be wiped, so it keeps nothing on disk.
set -eu
umask 077
printf 'requirepass %s\nsave ""\nmaxmemory-policy noeviction\n' "$PASSWORD" > /tmp/redis.conf
exec redis-server /tmp/redis.conf
