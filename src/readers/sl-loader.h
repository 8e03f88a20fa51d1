#pragma once

#include "readers/trace-event/sl-guest.h"

/* Builds one trace from a list of documents. It blocks, so the window runs it on a thread.
 * sl-recipe.h is the way in for files of any format. */
typedef struct _SlLoader SlLoader;

typedef enum
{
  SL_LOAD_DEFAULT = 0,
  SL_LOAD_KEEP_TEXT = 1 << 0, /* needed for arguments, saving and rebuilding */
  SL_LOAD_NO_STATES = 1 << 1, /* for counts and statistics alone */
} SlLoadFlags;

SlLoader *sl_loader_new (SlLoadFlags flags, SlJob *job);
void sl_loader_free (SlLoader *loader);
SlJob *sl_loader_get_job (SlLoader *loader);
gboolean sl_loader_keeps_text (SlLoader *loader);

/* It changes speed only. */
void sl_loader_set_block_size (SlLoader *loader, gsize size);

/* The next documents take their time bases and offsets from @placements, an array of SlPlacement
 * whose last one repeats. It must stay valid until it is replaced, as by NULL. */
void sl_loader_preset (SlLoader *loader, const GArray *placements);

/* Each adds a document and returns its part, which belongs to the loader and then to the trace.
 * The part's offset may still be changed. The first is for a new @document, and the last reads the
 * kept text of an old one again. */
SlPart *sl_loader_add_input (SlLoader *loader,
                             SlDocument *document,
                             SlInput *input,
                             const SlPlacement *placement,
                             GError **error);
SlPart *sl_loader_add_json (SlLoader *loader,
                            SlInput *input,
                            const SlPlacement *placement,
                            GError **error);
SlPart *sl_loader_add_document (SlLoader *loader,
                                SlDocument *document,
                                const SlPlacement *placement,
                                GError **error);

/* The first may run on many threads at once, and beside the second. Presets do not apply. */
SlGuest *sl_loader_decode_guest (SlLoader *loader,
                                 SlInput *input,
                                 SlPlacement placement,
                                 GError **error);
gboolean sl_loader_add_guest (SlLoader *loader, SlGuest *guest, GError **error);

/* SlPart: those added so far. */
const GPtrArray *sl_loader_get_parts (SlLoader *loader);

SlTrace *sl_loader_finish (SlLoader *loader, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SlLoader, sl_loader_free)
