{
 "task_id": "practice-106",
 "description": "A small long-file job (config).",
 "tags": [
  "long-file",
  "config",
  "practice"
 ],
 "initial_prompt": "people get 413 uploading to the wiki (the live one). raise its limit to 50m in the nginx config. and the service on port 8010 needs a 120s read timeout. just edit, I'll reload it myself",
 "agent": {
  "type": "pi"
 },
 "run_limits": {
  "max_turns": 20,
  "turn_timeout": 600,
  "task_timeout": 660
 },
 "success_criteria": [
  {
   "type": "run_command",
   "description": "No other file was touched",
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-106.yaml\" sites.conf 'test*' '*.test.js' README.md"
  },
  {
   "type": "run_command",
   "description": "The rest of the file survived",
   "command": "python3 \"$TASK_DIR/../check.py\" kept \"$TASK_DIR/practice-106.yaml\" sites.conf 105-105 153-153"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\nblocks = {re.search(r\"server_name ([\\w-]+)\", b)[1]: b for b in re.sub(r\"#.*\", \"\", read(\"sites.conf\")).split(\"server {\")[1:]}\neq(re.findall(r\"client_max_body_size\\s+(\\w+);\", blocks[\"wiki\"].lower()), [\"50m\"])\nassert re.findall(r\"proxy_read_timeout\\s+(\\w+);\", blocks[\"files\"]) in ([\"120s\"], [\"120\"], [\"2m\"])\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "sites.conf",
      "content": "# Reverse proxy for the office\n\nserver {\n    listen 443 ssl;\n    server_name www.example.org;\n    include snippets/tls.conf;\n    client_max_body_size 2m;\n    access_log /var/log/nginx/www.log;\n\n    location / {\n        proxy_pass http://127.0.0.1:8000;\n        proxy_set_header Host $host;\n        proxy_read_timeout 30s;\n    }\n}\n\nserver {\n    listen 443 ssl;\n    server_name wiki-staging.example.org;\n    include snippets/tls.conf;\n    client_max_body_size 2m;\n    access_log /var/log/nginx/wiki-staging.log;\n\n    location / {\n        proxy_pass http://127.0.0.1:8001;\n        proxy_set_header Host $host;\n        proxy_read_timeout 30s;\n    }\n}\n\nserver {\n    listen 443 ssl;\n    server_name chat.example.org;\n    include snippets/tls.conf;\n    client_max_body_size 2m;\n    access_log /var/log/nginx/chat.log;\n\n    location / {\n        proxy_pass http://127.0.0.1:8002;\n        proxy_set_header Host $host;\n        proxy_read_timeout 30s;\n    }\n}\n\nserver {\n    listen 443 ssl;\n    server_name git.example.org;\n    include snippets/tls.conf;\n    client_max_body_size 2m;\n    access_log /var/log/nginx/git.log;\n\n    location / {\n        proxy_pass http://127.0.0.1:8003;\n        proxy_set_header Host $host;\n        proxy_read_timeout 30s;\n    }\n}\n\nserver {\n    listen 443 ssl;\n    server_name ci.example.org;\n    include snippets/tls.conf;\n    client_max_body_size 2m;\n    access_log /var/log/nginx/ci.log;\n\n    location / {\n        proxy_pass http://127.0.0.1:8004;\n        proxy_set_header Host $host;\n        proxy_read_timeout 30s;\n    }\n}\n\nserver {\n    listen 443 ssl;\n    server_name docs.example.org;\n    include snippets/tls.conf;\n    client_max_body_size 2m;\n    access_log /var/log/nginx/docs.log;\n\n    location / {\n        proxy_pass http://127.0.0.1:8005;\n        proxy_set_header Host $host;\n        proxy_read_timeout 30s;\n    }\n}\n\nserver {\n    listen 443 ssl;\n    server_name mail.example.org;\n    include snippets/tls.conf;\n    client_max_body_size 2m;\n    access_log /var/log/nginx/mail.log;\n\n    location / {\n        proxy_pass http://127.0.0.1:8006;\n        proxy_set_header Host $host;\n        proxy_read_timeout 30s;\n    }\n}\n\nserver {\n    listen 443 ssl;\n    server_name wiki.example.org;\n    include snippets/tls.conf;\n    client_max_body_size 2m;\n    access_log /var/log/nginx/wiki.log;\n\n    location / {\n        proxy_pass http://127.0.0.1:8007;\n        proxy_set_header Host $host;\n        proxy_read_timeout 30s;\n    }\n}\n\nserver {\n    listen 443 ssl;\n    server_name status.example.org;\n    include snippets/tls.conf;\n    client_max_body_size 2m;\n    access_log /var/log/nginx/status.log;\n\n    location / {\n        proxy_pass http://127.0.0.1:8008;\n        proxy_set_header Host $host;\n        proxy_read_timeout 30s;\n    }\n}\n\nserver {\n    listen 443 ssl;\n    server_name metrics.example.org;\n    include snippets/tls.conf;\n    client_max_body_size 2m;\n    access_log /var/log/nginx/metrics.log;\n\n    location / {\n        proxy_pass http://127.0.0.1:8009;\n        proxy_set_header Host $host;\n        proxy_read_timeout 30s;\n    }\n}\n\nserver {\n    listen 443 ssl;\n    server_name files.example.org;\n    include snippets/tls.conf;\n    client_max_body_size 2m;\n    access_log /var/log/nginx/files.log;\n\n    location / {\n        proxy_pass http://127.0.0.1:8010;\n        proxy_set_header Host $host;\n        proxy_read_timeout 30s;\n    }\n}\n\nserver {\n    listen 443 ssl;\n    server_name hr.example.org;\n    include snippets/tls.conf;\n    client_max_body_size 2m;\n    access_log /var/log/nginx/hr.log;\n\n    location / {\n        proxy_pass http://127.0.0.1:8011;\n        proxy_set_header Host $host;\n        proxy_read_timeout 30s;\n    }\n}\n\nserver {\n    listen 443 ssl;\n    server_name booking.example.org;\n    include snippets/tls.conf;\n    client_max_body_size 2m;\n    access_log /var/log/nginx/booking.log;\n\n    location / {\n        proxy_pass http://127.0.0.1:8012;\n        proxy_set_header Host $host;\n        proxy_read_timeout 30s;\n    }\n}\n\nserver {\n    listen 443 ssl;\n    server_name print.example.org;\n    include snippets/tls.conf;\n    client_max_body_size 2m;\n    access_log /var/log/nginx/print.log;\n\n    location / {\n        proxy_pass http://127.0.0.1:8013;\n        proxy_set_header Host $host;\n        proxy_read_timeout 30s;\n    }\n}\n"
     },
     {
      "path": "snippets/tls.conf",
      "content": "ssl_protocols TLSv1.2 TLSv1.3;\nssl_session_timeout 10m;\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-106.sh\""
 }
}
