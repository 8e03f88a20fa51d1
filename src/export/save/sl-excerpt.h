#pragma once

#include "export/save/sl-rewriter.h"
#include "model/sl-scope.h"

/* The events that make up a scope of a trace. */
typedef struct _SlExcerpt SlExcerpt;

/* NULL if they would show nothing. */
SlExcerpt *sl_excerpt_new (SlTrace *trace, SlScope scope);
void sl_excerpt_free (SlExcerpt *excerpt);

/* Whether an unfinished interval runs on past all else in it, to the end of the whole trace.
 * Beside kernel text it always may, since that is read as a document of its own. */
gboolean sl_excerpt_needs_end (SlExcerpt *excerpt, gboolean has_kernel_text);

SlRange sl_excerpt_get_range (SlExcerpt *excerpt);

/* Its range, and as far as its intervals reach beyond that. */
SlRange sl_excerpt_get_extent (SlExcerpt *excerpt);

/* Whether the event at @source belongs to it. It does not know of metadata. */
gboolean sl_excerpt_holds (SlExcerpt *excerpt, guint64 source);
gboolean sl_excerpt_holds_flow (SlExcerpt *excerpt, const SlFlow *flow);

/* The same, in file order. It makes the changes that let an event in JSON stand without the rest.
 */
gboolean sl_excerpt_take (SlExcerpt *excerpt,
                          SlRewriter *rewriter,
                          const SlPart *part,
                          guint64 source,
                          SlEventEdit *edit);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SlExcerpt, sl_excerpt_free)
