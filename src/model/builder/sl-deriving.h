#pragma once

#include "model/builder/sl-builder.h"

/* What a producer may add to a trace that is otherwise complete. */

SlTrace *sl_builder_get_trace (SlBuilder *builder);

/* FALSE if only the trace's counts and statistics are wanted. */
gboolean sl_builder_wants_states (SlBuilder *builder);

typedef struct
{
  const char *name; /* marked with N_() */
  guint32 color;
} SlStateKind;

typedef struct
{
  SlRange range;
  guint64 source : 56; /* of the event that it goes back to */
  guint64 kind : 8;
} SlState;

/* @states holds SlState that are sorted and do not overlap, and each has one of @kinds, which
 * are stacked from the bottom up where the picture is zoomed out. It empties @states, and the
 * trace's spans may move. */
void sl_builder_add_states (SlBuilder *builder,
                            SlProcess *process,
                            const SlLaneRole *role,
                            const SlStateKind *kinds,
                            SlVector *states);

/* Takes the SlLaunch in @launches, which are sorted by their work. */
void sl_builder_take_launches (SlBuilder *builder, SlVector *launches);

/* Adds SlFlow. */
void sl_builder_add_flows (SlBuilder *builder, const SlVector *flows);

/* See sl_trace_get_written_name() and sl_trace_get_family(). */
void sl_builder_rename (SlBuilder *builder, SlItem item, const char *name);
void sl_builder_set_family (SlBuilder *builder, guint32 name, const char *family);
