#!/bin/sh
set -eu
sed -i 's/help@oldmill/care@millhouse/' emails/welcome.js emails/cancelled.js public/footer.html
