#pragma once

#include "model/sl-selection.h"

/* A name for an item or sample that holds from one load to the next, as an index does not. */
typedef struct
{
  guint document; /* its place among the parts */
  guint64 offset; /* of the event in that document */
  char *lane;     /* the series of one counter event differ only in this */
  char *name;     /* in a file that was rewritten, another event may be at the offset */
} SlIdentity;

/* @selection must not be empty. */
SlIdentity sl_identity_of (SlTrace *trace, SlSelection selection);
void sl_identity_clear (SlIdentity *identity);

/* Empty if @trace does not have it. It takes time in proportion to the lane. */
SlSelection sl_identity_find (const SlIdentity *identity, SlTrace *trace);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SlIdentity, sl_identity_clear)
