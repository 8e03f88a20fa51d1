#pragma once

#include "model/sl-trace.h"

/* What analyses know of one item, for showing with the selection. */

typedef struct
{
  char *title;
  char *text;
  SlItem item; /* that it leads to, or SL_NO_ITEM */
} SlRemark;

typedef struct
{
  SlTrace *trace;
  SlItem item;
  GArray *remarks; /* SlRemark */
  GArray *related; /* SlItem, to mark on the timeline */
} SlExplanation;

SlExplanation *sl_explanation_new (SlTrace *trace, SlItem item);
void sl_explanation_free (SlExplanation *explanation);

/* Takes @text. */
void sl_explanation_add (SlExplanation *explanation, const char *title, char *text, SlItem item);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SlExplanation, sl_explanation_free)
