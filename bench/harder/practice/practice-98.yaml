{
 "task_id": "practice-98",
 "description": "A small multi-file job (javascript).",
 "tags": [
  "multi-file",
  "javascript",
  "practice"
 ],
 "initial_prompt": "the blog generator has three copies of the slug code and they disagree, so links 404. the one in pages.js is right. move it to site/slug.js (export { slugify }) and use it everywhere",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-98.yaml\" 'site/*.js' 'test*' '*.test.js' README.md"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\nprobe = \"\"\"const p = {title: ' Rain, again!', year: 1}; console.log(require('./site/pages').pagePath(p), require('./site/feed').feedItem(p), require('./site/archive').archiveLink(p));\"\"\"\nwant = 'posts/S.html <link>/posts/S.html</link> <a href=\"/posts/S.html\">1</a>'\neq(js(probe), want.replace(\"S\", \"rain-again\"))\njs(\"eq(require('./site/slug').slugify('A_b!'), 'a-b')\")\nwrite(\"site/slug.js\", \"exports.slugify = () => 'S';\")\neq(js(probe), want)\nfor f in (\"pages\", \"feed\", \"archive\"): assert \"toLowerCase\" not in read(f\"site/{f}.js\"), f\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "site/pages.js",
      "content": "function slugify(text) {\n  return text.toLowerCase().replace(/[^a-z0-9]+/g, '-').replace(/^-|-$/g, '');\n}\n\nexports.pagePath = (post) => `posts/${slugify(post.title)}.html`;\n"
     },
     {
      "path": "site/feed.js",
      "content": "function slugify(text) {\n  return text.toLowerCase().replace(/ /g, '-');\n}\n\nexports.feedItem = (post) => `<link>/posts/${slugify(post.title)}.html</link>`;\n"
     },
     {
      "path": "site/archive.js",
      "content": "const toSlug = (text) => text.toLowerCase().replace(/\\W+/g, '-');\n\nexports.archiveLink = (post) => `<a href=\"/posts/${toSlug(post.title)}.html\">${post.year}</a>`;\n"
     },
     {
      "path": "posts.json",
      "content": "[{\"title\": \"Rain, again!\", \"year\": 2023}]\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-98.sh\""
 }
}
