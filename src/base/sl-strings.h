#pragma once

#include <glib.h>

/* Orders runs of digits by their value, so that 2 comes before 10. It ignores the locale. */
int sl_natural_compare (const char *a, const char *b);

/* A copy that is safe on one line of a terminal or label: control characters become their visible
 * symbols, and invalid bytes and noncharacters U+FFFD. @length may be -1. */
char *sl_printable (const char *text, gssize length);

/* As sl_printable(), with an ellipsis in the middle if it has over @max_characters. */
char *sl_shorten (const char *text, glong max_characters);

/* Rewrites a plain decimal number with the reader's digit groups and decimal point. */
void sl_append_localized (GString *out, const char *number);
char *sl_format_count (guint64 count);

/* The reverse: appends the plain form of the number that starts @text, and returns its end. */
const char *sl_scan_localized (const char *text, GString *number);

/* Four digits at most, with a prefix such as k or M for large values. */
char *sl_format_quantity (double value);

/* Appends one CSV cell, quoted if needed. Text that a spreadsheet would run as a formula gets a
 * leading apostrophe. */
void sl_append_csv_text (GString *out, const char *text);

/* The last @count components of @path, and how many of those tell @paths apart. These may hold
 * NULL. */
const char *sl_path_get_tail (const char *path, guint count);
guint sl_paths_count_telling_components (const GPtrArray *paths);
