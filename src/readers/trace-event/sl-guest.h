#pragma once

#include "model/sl-reader.h"

/* A JSON document that is to stand inside an interval of another. It is decoded whole and on any
 * thread, since where it goes, and whether it does, depends on its last lines. */
typedef struct
{
  SlDocument *document;
  SlPlacement placement;
  SlBatch batch;
  guint64 length;
  gboolean has_origin; /* as in SlPart */
  gint64 origin;
} SlGuest;

SlGuest *sl_guest_decode (SlInput *input,
                          const SlTables *tables,
                          SlPlacement placement,
                          gboolean keeps_text,
                          GError **error);
void sl_guest_free (SlGuest *guest);

/* Whether it has as many ends as begins, so that nothing runs on beyond it. */
gboolean sl_guest_is_closed (const SlGuest *guest);

/* Makes it the builder's next part. */
gboolean sl_guest_add (SlGuest *guest, SlBuilder *builder, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SlGuest, sl_guest_free)
