{
 "task_id": "practice-113",
 "description": "A small question job (data).",
 "tags": [
  "question",
  "data",
  "practice"
 ],
 "initial_prompt": "which nightly job ended in failure most often, across both log files? retries don't count. reply with only the job name",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-113.yaml\" "
  },
  {
   "type": "run_command",
   "description": "The reply gives the answer",
   "command": "python3 \"$TASK_DIR/../check.py\" answer geocode --decoys sitemap digest reindex thumbnails invoices vacuum archive"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "logs/nightly.log.1",
      "content": "2024-05-01 ERROR job=reindex result=failed secs=352\n2024-05-01 INFO job=thumbnails result=ok secs=38\n2024-05-01 INFO job=invoices result=ok secs=161\n2024-05-01 INFO job=vacuum result=ok secs=166\n2024-05-01 INFO job=sitemap result=ok secs=246\n2024-05-01 WARN job=digest attempt failed, retrying\n2024-05-01 WARN job=digest attempt failed, retrying\n2024-05-01 INFO job=digest result=ok secs=34\n2024-05-01 ERROR job=geocode result=failed secs=16\n2024-05-01 INFO job=archive result=ok secs=188\n2024-05-02 INFO job=reindex result=ok secs=14\n2024-05-02 INFO job=thumbnails result=ok secs=219\n2024-05-02 INFO job=invoices result=ok secs=301\n2024-05-02 INFO job=vacuum result=ok secs=236\n2024-05-02 ERROR job=sitemap result=failed secs=97\n2024-05-02 WARN job=digest attempt failed, retrying\n2024-05-02 WARN job=digest attempt failed, retrying\n2024-05-02 INFO job=digest result=ok secs=105\n2024-05-02 ERROR job=geocode result=failed secs=130\n2024-05-02 INFO job=archive result=ok secs=241\n2024-05-03 INFO job=reindex result=ok secs=186\n2024-05-03 INFO job=thumbnails result=ok secs=133\n2024-05-03 INFO job=invoices result=ok secs=60\n2024-05-03 INFO job=vacuum result=ok secs=193\n2024-05-03 INFO job=sitemap result=ok secs=23\n2024-05-03 WARN job=digest attempt failed, retrying\n2024-05-03 WARN job=digest attempt failed, retrying\n2024-05-03 INFO job=digest result=ok secs=51\n2024-05-03 ERROR job=geocode result=failed secs=267\n2024-05-03 INFO job=archive result=ok secs=80\n2024-05-04 INFO job=reindex result=ok secs=364\n2024-05-04 INFO job=thumbnails result=ok secs=164\n2024-05-04 INFO job=invoices result=ok secs=161\n2024-05-04 INFO job=vacuum result=ok secs=45\n2024-05-04 INFO job=sitemap result=ok secs=374\n2024-05-04 WARN job=digest attempt failed, retrying\n2024-05-04 WARN job=digest attempt failed, retrying\n2024-05-04 INFO job=digest result=ok secs=252\n2024-05-04 ERROR job=geocode result=failed secs=29\n2024-05-04 ERROR job=archive result=failed secs=312\n2024-05-05 INFO job=reindex result=ok secs=212\n2024-05-05 ERROR job=thumbnails result=failed secs=384\n2024-05-05 INFO job=invoices result=ok secs=133\n2024-05-05 INFO job=vacuum result=ok secs=220\n2024-05-05 ERROR job=sitemap result=failed secs=331\n2024-05-05 WARN job=digest attempt failed, retrying\n2024-05-05 WARN job=digest attempt failed, retrying\n2024-05-05 ERROR job=digest result=failed secs=257\n2024-05-05 ERROR job=geocode result=failed secs=111\n2024-05-05 ERROR job=archive result=failed secs=379\n2024-05-06 INFO job=reindex result=ok secs=72\n2024-05-06 INFO job=thumbnails result=ok secs=216\n2024-05-06 ERROR job=invoices result=failed secs=227\n2024-05-06 INFO job=vacuum result=ok secs=35\n2024-05-06 INFO job=sitemap result=ok secs=155\n2024-05-06 WARN job=digest attempt failed, retrying\n2024-05-06 WARN job=digest attempt failed, retrying\n2024-05-06 ERROR job=digest result=failed secs=322\n2024-05-06 INFO job=geocode result=ok secs=272\n2024-05-06 INFO job=archive result=ok secs=254\n2024-05-07 INFO job=reindex result=ok secs=167\n2024-05-07 INFO job=thumbnails result=ok secs=154\n2024-05-07 INFO job=invoices result=ok secs=80\n2024-05-07 ERROR job=vacuum result=failed secs=277\n2024-05-07 INFO job=sitemap result=ok secs=326\n2024-05-07 WARN job=digest attempt failed, retrying\n2024-05-07 WARN job=digest attempt failed, retrying\n2024-05-07 INFO job=digest result=ok secs=178\n2024-05-07 ERROR job=geocode result=failed secs=256\n2024-05-07 INFO job=archive result=ok secs=285\n"
     },
     {
      "path": "logs/nightly.log",
      "content": "2024-05-08 INFO job=reindex result=ok secs=189\n2024-05-08 ERROR job=thumbnails result=failed secs=187\n2024-05-08 INFO job=invoices result=ok secs=344\n2024-05-08 ERROR job=vacuum result=failed secs=161\n2024-05-08 INFO job=sitemap result=ok secs=365\n2024-05-08 WARN job=digest attempt failed, retrying\n2024-05-08 WARN job=digest attempt failed, retrying\n2024-05-08 INFO job=digest result=ok secs=253\n2024-05-08 ERROR job=geocode result=failed secs=358\n2024-05-08 INFO job=archive result=ok secs=179\n2024-05-09 INFO job=reindex result=ok secs=302\n2024-05-09 INFO job=thumbnails result=ok secs=247\n2024-05-09 INFO job=invoices result=ok secs=133\n2024-05-09 INFO job=vacuum result=ok secs=145\n2024-05-09 INFO job=sitemap result=ok secs=261\n2024-05-09 WARN job=digest attempt failed, retrying\n2024-05-09 WARN job=digest attempt failed, retrying\n2024-05-09 INFO job=digest result=ok secs=187\n2024-05-09 ERROR job=geocode result=failed secs=334\n2024-05-09 INFO job=archive result=ok secs=214\n2024-05-10 INFO job=reindex result=ok secs=93\n2024-05-10 INFO job=thumbnails result=ok secs=357\n2024-05-10 INFO job=invoices result=ok secs=191\n2024-05-10 INFO job=vacuum result=ok secs=270\n2024-05-10 ERROR job=sitemap result=failed secs=90\n2024-05-10 WARN job=digest attempt failed, retrying\n2024-05-10 WARN job=digest attempt failed, retrying\n2024-05-10 INFO job=digest result=ok secs=190\n2024-05-10 INFO job=geocode result=ok secs=249\n2024-05-10 INFO job=archive result=ok secs=45\n2024-05-11 INFO job=reindex result=ok secs=378\n2024-05-11 INFO job=thumbnails result=ok secs=320\n2024-05-11 INFO job=invoices result=ok secs=302\n2024-05-11 INFO job=vacuum result=ok secs=220\n2024-05-11 INFO job=sitemap result=ok secs=288\n2024-05-11 WARN job=digest attempt failed, retrying\n2024-05-11 WARN job=digest attempt failed, retrying\n2024-05-11 INFO job=digest result=ok secs=331\n2024-05-11 ERROR job=geocode result=failed secs=19\n2024-05-11 INFO job=archive result=ok secs=305\n2024-05-12 INFO job=reindex result=ok secs=337\n2024-05-12 INFO job=thumbnails result=ok secs=393\n2024-05-12 INFO job=invoices result=ok secs=328\n2024-05-12 INFO job=vacuum result=ok secs=246\n2024-05-12 INFO job=sitemap result=ok secs=89\n2024-05-12 WARN job=digest attempt failed, retrying\n2024-05-12 WARN job=digest attempt failed, retrying\n2024-05-12 ERROR job=digest result=failed secs=73\n2024-05-12 ERROR job=geocode result=failed secs=97\n2024-05-12 INFO job=archive result=ok secs=285\n2024-05-13 ERROR job=reindex result=failed secs=243\n2024-05-13 INFO job=thumbnails result=ok secs=344\n2024-05-13 INFO job=invoices result=ok secs=307\n2024-05-13 INFO job=vacuum result=ok secs=372\n2024-05-13 INFO job=sitemap result=ok secs=5\n2024-05-13 WARN job=digest attempt failed, retrying\n2024-05-13 WARN job=digest attempt failed, retrying\n2024-05-13 INFO job=digest result=ok secs=147\n2024-05-13 INFO job=geocode result=ok secs=63\n2024-05-13 INFO job=archive result=ok secs=285\n2024-05-14 INFO job=reindex result=ok secs=23\n2024-05-14 INFO job=thumbnails result=ok secs=159\n2024-05-14 ERROR job=invoices result=failed secs=284\n2024-05-14 INFO job=vacuum result=ok secs=302\n2024-05-14 INFO job=sitemap result=ok secs=185\n2024-05-14 WARN job=digest attempt failed, retrying\n2024-05-14 WARN job=digest attempt failed, retrying\n2024-05-14 INFO job=digest result=ok secs=219\n2024-05-14 ERROR job=geocode result=failed secs=293\n2024-05-14 INFO job=archive result=ok secs=194\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-113.sh\""
 }
}
