# What both peers share: Postfix in front, the optional rspamd milter, and the command line.
# Environment:
#   FTS=0             no full-text index
#   LMTP_CONCURRENCY  parallel deliveries
#   AUTH=1            SPF, DKIM, DMARC and Bayes through rspamd. Bayes is silent until it has learnt
#                     200 of each: rspamc -h DIR/rspamd/control.sock learn_spam|learn_ham FILES
#   DNS_PORT=22053    rspamd's resolver on 127.0.0.1, which the benchmark serves
# Run as root. DIR must be short (it holds sockets), free of spaces, and reachable by other users.
set -euo pipefail
PATH=$PATH:/usr/sbin
DOMAIN=example.test
: "${AUTH:=0}" "${PASSWORD:=password}" "${DNS_PORT:=22053}" "${FTS:=1}" "${LMTP_CONCURRENCY:=8}"

die() { echo "$0: $*" >&2; exit 1; }

# Install missing Debian packages without letting them start system services.
need() {
  local p missing=()
  for p; do dpkg-query -Wf '${Status}' "$p" 2>/dev/null | grep -q 'ok installed' || missing+=("$p"); done
  ((${#missing[@]})) || return 0
  (
    if [[ ! -e /usr/sbin/policy-rc.d ]]; then
      trap 'rm -f /usr/sbin/policy-rc.d' EXIT
      printf '#!/bin/sh\nexit 101\n' >/usr/sbin/policy-rc.d && chmod +x /usr/sbin/policy-rc.d
    fi
    echo 'postfix postfix/main_mailer_type select No configuration' | debconf-set-selections
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=300 install -qq --no-install-recommends "${missing[@]}"
  ) >&2
}

# Retry a command for up to 30 seconds.
await() {
  local i
  for i in {1..300}; do ("$@") 2>/dev/null && return; sleep 0.1; done
  die "gave up waiting for: $* (see $DIR/log)"
}
listening() { : <"/dev/tcp/127.0.0.1/$1"; }
gone() { ! grep -qs '^State:.[^Z]' "/proc/$1/status"; }

# End the process a pid file names, provided it still runs the expected program.
end_process() {
  local pid
  [[ -s $1 ]] || return 0
  pid=$(tr -dc 0-9 <"$1")
  if grep -qsa "$2" "/proc/$pid/cmdline"; then kill "$pid" && await gone "$pid"; fi
  rm -f "$1"
}

# There is no smtp client service in master.cf, so mail cannot leave this machine. MAIN_CF and MASTER_CF add lines.
start_postfix() {
  local lmtp_socket=$1 milter= i
  if ((AUTH)); then start_rspamd; milter=unix:$DIR/rspamd/milter.sock; fi
  mkdir -p "$DIR/postfix" "$DIR/queue"
  for ((i = 0; i < USERS; i++)); do echo "u$i@$DOMAIN ok"; done >"$DIR/postfix/users"
  # Of two lines for one setting, the later is kept.
  tac <<CONF | awk '!seen[$1]++ || /^#/' | tac >"$DIR/postfix/main.cf"
compatibility_level = 3.7
queue_directory = $DIR/queue
data_directory = $DIR/postfix-data
meta_directory = /etc/postfix
maillog_file_prefixes = $DIR/log
maillog_file = $DIR/log/postfix.log
myhostname = mx.$DOMAIN
inet_interfaces = 127.0.0.1
inet_protocols = ipv4
mynetworks =
mydestination =
relay_domains =
alias_maps =
alias_database =
biff = no
default_transport = error:this server delivers locally only
relay_transport = \$default_transport
local_transport = \$default_transport
smtpd_relay_restrictions = reject_unauth_destination
smtpd_peername_lookup = no
lmtp_dns_support_level = disabled
virtual_mailbox_domains = $DOMAIN
virtual_mailbox_maps = hash:$DIR/postfix/users
virtual_transport = lmtp:unix:$lmtp_socket
message_size_limit = 52428800
virtual_mailbox_limit = 0
smtpd_milters = $milter
milter_default_action = tempfail
# Throughput. Queue files are still fsynced before the 250.
default_process_limit = 200
max_use = 10000
in_flow_delay = 0
smtpd_client_event_limit_exceptions = static:all
smtpd_error_sleep_time = 0
initial_destination_concurrency = $LMTP_CONCURRENCY
lmtp_destination_concurrency_limit = $LMTP_CONCURRENCY
lmtp_connection_cache_destinations = static:all
${MAIN_CF:-}
CONF
  cat >"$DIR/postfix/master.cf" <<CONF
127.0.0.1:$SMTP_PORT inet n - n - - smtpd
cleanup  unix n - n -     0 cleanup
qmgr     unix n - n 300   1 qmgr
rewrite  unix - - n -     - trivial-rewrite
bounce   unix - - n -     0 bounce
defer    unix - - n -     0 bounce
trace    unix - - n -     0 bounce
flush    unix n - n 1000? 0 flush
proxymap unix - - n -     - proxymap
showq    unix n - n -     - showq
error    unix - - n -     - error
retry    unix - - n -     - error
lmtp     unix - - n -     $LMTP_CONCURRENCY lmtp
anvil    unix - - n -     1 anvil
scache   unix - - n -     1 scache
postlog  unix-dgram n - n - 1 postlogd
${MASTER_CF:-}
CONF
  touch -d '1 minute ago' "$DIR"/postfix/*.cf # Postfix waits for a fresh main.cf to settle
  postmap -c "$DIR/postfix" "hash:$DIR/postfix/users"
  postfix -c "$DIR/postfix" start || die "Postfix did not start (see $DIR/log/postfix.log)"
  await listening "$SMTP_PORT"
}

# AUTH=1: rspamd loads only SPF, DKIM, DMARC, Bayes and the header writer, and asks only a loopback resolver.
start_rspamd() {
  local r=$DIR/rspamd plugins=/usr/share/rspamd/plugins
  need rspamd redis-server
  install -d -o _rspamd -g _rspamd "$r"
  setpriv --reuid _rspamd --regid _rspamd --clear-groups redis-server --port 0 --unixsocket "$r/redis.sock" \
    --dir "$r" --pidfile "$r/redis.pid" --logfile "$r/redis.log" --daemonize yes
  await test -S "$r/redis.sock"
  cat >"$r/rspamd.conf" <<CONF
options {
  pidfile = "$r/rspamd.pid"; tempdir = "$r"; hs_cache_dir = "$r"; disable_hyperscan = true;
  url_tld = "/usr/share/rspamd/effective_tld_names.dat";
  filters = "dkim"; disable_monitoring = true;
  check_local = true; # or mail from 127.0.0.1 would skip the checks
  dns { nameserver = ["127.0.0.1:$DNS_PORT"]; timeout = 1s; retransmits = 2; }
}
logging { type = "file"; filename = "$r/rspamd.log"; level = "notice"; }
modules { path = "$plugins/spf.lua"; path = "$plugins/dmarc.lua"; path = "$plugins/milter_headers.lua"; }
spf { check_local = true; spf_cache_size = 2k; }
dkim { check_local = true; dkim_cache_size = 2k; }
dmarc { check_local = true; }
milter_headers { use = ["authentication-results", "x-spamd-result"]; skip_local = false; }
actions { reject = 1000; add_header = 6; } # mark, never refuse
group "policies" { .include "/etc/rspamd/scores.d/policies_group.conf" }
group "statistics" { .include "/etc/rspamd/scores.d/statistics_group.conf" }
classifier "bayes" {
  backend = "redis"; servers = "$r/redis.sock"; new_schema = true; min_tokens = 11; min_learns = 200;
  tokenizer { name = "osb"; }
  cache { }
  statfile { symbol = "BAYES_HAM"; spam = false; }
  statfile { symbol = "BAYES_SPAM"; spam = true; }
}
worker "controller" { bind_socket = "$r/control.sock mode=0600"; count = 1; }
worker "rspamd_proxy" {
  bind_socket = "$r/milter.sock mode=0666"; milter = yes; count = $(nproc);
  upstream "local" { default = yes; self_scan = yes; }
}
CONF
  rspamd -c "$r/rspamd.conf" -u _rspamd -g _rspamd --var=DBDIR="$r" --var=RUNDIR="$r" --var=LOGDIR="$r" >"$DIR/log/rspamd.out" 2>&1
  await test -S "$r/milter.sock"
}

stop_postfix() {
  end_process "$DIR/queue/pid/master.pid" postfix
  end_process "$DIR/rspamd/rspamd.pid" rspamd
  end_process "$DIR/rspamd/redis.pid" redis
}

main() {
  [[ ${1:-} =~ ^(start|stop)$ && -n ${2:-} && ${3:-1} =~ ^[1-9][0-9]*$ ]] || die "usage: start DIR [USERS] | stop DIR"
  DIR=$(realpath -m "$2") USERS=${3:-100}
  if [[ $1 == start ]]; then
    for port in "${PORTS[@]}"; do (listening "$port") 2>/dev/null && die "port $port is in use"; done
    mkdir -p "$DIR/log" && chmod 755 "$DIR"
    trap stop EXIT # a failed start leaves nothing running
    start
    trap - EXIT
  else
    stop
  fi
}
