#!/bin/sh
set -eu
mkdir invoices/2023
mv invoices/2023-* invoices/2023/
