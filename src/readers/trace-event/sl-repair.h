#pragma once

#include "base/sl-json.h"

/* Rewrites damaged Trace Event JSON so that the lexer takes it, at the least cost: a decimal comma
 * becomes a point, a bare phrase becomes text, and any other damage costs the member that it is in.
 *
 * The result never depends on where the text was split, because it asks for more instead. */

typedef enum
{
  SL_REPAIR_DECIMAL_COMMA,
  SL_REPAIR_BARE_TEXT,
  SL_REPAIR_DROPPED_MEMBER,
  SL_N_REPAIR_KINDS,
} SlRepairKind;

typedef enum
{
  SL_REPAIR_DONE,
  SL_REPAIR_FAILED,
  SL_REPAIR_NEEDS_MORE,
  SL_REPAIR_WRAPPER, /* the object has traceEvents after its damage, so it is no event */
} SlRepairResult;

typedef struct
{
  /* The caller's. */
  const char *end; /* of the padded text */
  gboolean is_last;
  GString *out; /* it is emptied, and gets the new text */

  const char *next;                      /* after what was repaired */
  const char *places[SL_N_REPAIR_KINDS]; /* the first of each kind, or NULL */
  gboolean met_end;
} SlRepair;

/* The event at @p. Damage may cost arguments, but none of its own fields. With @may_be_wrapper it
 * looks past any damage for traceEvents. */
SlRepairResult sl_repair_event (SlRepair *repair, const char *p, gboolean may_be_wrapper);

/* The top-level member at @p. The new text is its key, a colon and its value, or else empty. */
SlRepairResult sl_repair_member (SlRepair *repair, const char *p);
