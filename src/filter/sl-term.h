#pragma once

#include "base/sl-mistake.h"
#include "filter/sl-datum.h"
#include "model/sl-time.h"

/* One condition of a filter. Any thread may test it. */

typedef enum
{
  SL_RELATION_HAS, /* a colon, or a word on its own */
  SL_RELATION_EQUAL,
  SL_RELATION_UNEQUAL,
  SL_RELATION_REGEX,
  SL_RELATION_LESS,
  SL_RELATION_AT_MOST,
  SL_RELATION_MORE,
  SL_RELATION_AT_LEAST,
} SlRelation;

typedef struct
{
  char *field; /* NULL for a word */
  SlRelation relation;
  char *value;
  gboolean is_quoted;
  gboolean is_negated;
  gboolean is_alternative; /* OR joins it to the one before */
  SlPassage place;
  SlPassage value_place;

  /* From sl_term_prepare(). */
  SlDatum number;
  GRegex *regex;
} SlTerm;

gboolean sl_term_prepare (SlTerm *term, GError **error);
void sl_term_clear (SlTerm *term);

/* None of these applies its negation. @order is that of the thing tested to the term's value. */
gboolean sl_term_accepts_order (const SlTerm *term, int order);
gboolean sl_term_accepts_text (const SlTerm *term, const char *text);
gboolean sl_term_accepts_datum (const SlTerm *term, SlDatum datum);

/* Categories are whole words, of which an event may have several with commas between them. */
gboolean sl_term_accepts_categories (const SlTerm *term, const char *list);

/* For a field that holds a duration, or a plain number. FALSE with a mistake. */
gboolean sl_term_read_duration (const SlTerm *term, SlAxis axis, gint64 *ticks, GError **error);
gboolean sl_term_check_number (const SlTerm *term, GError **error);

/* For a term that nothing meets: FALSE with a mistake if it looks meant otherwise. */
gboolean sl_term_check_unmet (const SlTerm *term, GError **error);

/* Appends @text so that it is read as one value, or as one path. */
void sl_term_quote (GString *out, const char *text);
