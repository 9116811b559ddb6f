{
 "task_id": "practice-165",
 "description": "A small question job (python).",
 "tags": [
  "question",
  "python",
  "practice"
 ],
 "initial_prompt": "one of the tests fails, tell me which one (only that test's name). don't fix anything",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-165.yaml\" "
  },
  {
   "type": "run_command",
   "description": "The reply gives the answer",
   "command": "python3 \"$TASK_DIR/../check.py\" answer test_vowel_count --decoys test_palindrome test_anagram"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "words.py",
      "content": "def is_palindrome(word):\n    return word == word[::-1]\n\n\ndef vowels(word):\n    return sum(letter in \"aeio\" for letter in word)\n\n\ndef is_anagram(a, b):\n    return sorted(a) == sorted(b)\n"
     },
     {
      "path": "test_words.py",
      "content": "import unittest\n\nimport words\n\n\nclass Words(unittest.TestCase):\n    def test_palindrome(self):\n        self.assertTrue(words.is_palindrome(\"level\"))\n\n    def test_vowel_count(self):\n        self.assertEqual(words.vowels(\"guitar\"), 3)\n\n    def test_anagram(self):\n        self.assertTrue(words.is_anagram(\"stone\", \"notes\"))\n"
     },
     {
      "path": "README.md",
      "content": "# crossword helpers\n\nTests: `python3 -m unittest`\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-165.sh\""
 }
}
