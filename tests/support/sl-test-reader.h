#pragma once

#include "support/sl-test.h"

/* Reads JSON in blocks of @block_size bytes, with its text kept. NULL if there is nothing to show.
 */
SlTrace *sl_test_read_in_blocks (const char *text, gsize length, gsize block_size);

/* All that a user could see of @trace, which may be NULL, as text to compare. */
char *sl_test_describe (SlTrace *trace);

/* Asserts that @trace saves as strict JSON that reads back the same. */
void sl_test_assert_saves_alike (SlTrace *trace);

/* Asserts that every object in @text parses alike with the habits of those before it and without.
 */
void sl_test_assert_habits_change_nothing (const char *text, gsize length);

/* Appends a JSON value of any kind, with every form of number, escape and spacing. Its strings
 * hold text that looks like events. */
void sl_test_append_random_value (GString *out, GRand *random, guint depth);

/* Appends one event with its keys in any order. It has @phase, and is called "eNUMBER". */
void sl_test_append_random_event (GString *out, GRand *random, char phase, guint number);

/* A document in any of the three shapes. Each event has one of @phases. Where @places is not NULL,
 * it receives for each event an SlRange of its first byte and the byte after it. */
GString *sl_test_make_document (GRand *random, const char *phases, guint n_events, GArray *places);
