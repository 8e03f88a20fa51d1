#pragma once

#include "readers/trace-event/sl-event.h"

/* Finds the events and top-level members of Trace Event JSON, and steps over damage.
 *
 * Text comes in padded stretches. The scanner stops before anything that the next stretch could
 * change, so the calls that it makes do not depend on where the text was split. */

/* All zeros is the start of a document. */
typedef struct
{
  guint8 depth;
  guint8 objects;     /* a bit for each open container that is an object */
  guint8 needs_comma; /* a value came last */
} SlScanState;

typedef enum
{
  SL_DAMAGE_SYNTAX,
  SL_DAMAGE_NOT_JSON,
  SL_DAMAGE_TOO_DEEP,
  SL_DAMAGE_CUT,
  SL_DAMAGE_UNCLOSED,
  SL_DAMAGE_EXTRA_COMMA,
  SL_DAMAGE_MISSING_COMMA,
  SL_DAMAGE_WRAPPED_TWICE,
  SL_DAMAGE_DECIMAL_COMMA,
  SL_DAMAGE_BARE_TEXT,
  SL_DAMAGE_ARGUMENT,
  SL_DAMAGE_MEMBER,
  SL_N_DAMAGES,
} SlDamage;

/* Any function may be NULL but the first. Slices of the text last until the scan returns. A
 * repaired event or member lies elsewhere, and lasts for the one call. */
typedef struct
{
  /* An element of the event array, or a line: usually an event, but any JSON value. */
  void (*event) (const SlEvent *event, gpointer data);
  void (*member) (SlSlice key, SlSlice value, gpointer data);
  void (*wrapper) (gpointer data);

  /* @context is the text that is affected, and holds @at. */
  void (*damage) (SlDamage damage, const char *at, SlSlice context, gpointer data);
  void (*flaw) (SlJsonFlaw flaw, const char *at, SlSlice context, gpointer data);
} SlScanVisitor;

/* Returns how much of @text it used; the rest must start the next call. It uses all of the @last
 * stretch. */
gsize sl_scan (SlScanState *state,
               SlSlice text,
               gboolean last,
               const SlScanVisitor *visitor,
               gpointer data);

/* Guesses where the last whole event in @text starts. Returns 0 if it sees none. */
gsize sl_scan_guess_boundary (SlSlice text);

static inline gboolean
sl_scan_state_equal (SlScanState a, SlScanState b)
{
  return a.depth == b.depth && a.objects == b.objects && a.needs_comma == b.needs_comma;
}
