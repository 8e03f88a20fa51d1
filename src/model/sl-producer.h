#pragma once

#include "model/sl-records.h"

typedef struct _SlBuilder SlBuilder;

/* What the program that wrote a document means by its events. Every member may be zero. */
struct _SlProducer
{
  /* Whether a stretch of a document shows that it is this producer's. */
  gboolean (*recognizes) (const SlBatch *batch, const SlTables *tables);

  /* Whether its numbers are cycles, where neither the user nor the file says. */
  gboolean (*counts_cycles) (const SlPart *part);

  /* The text on a bar, which may be put together in @buffer. */
  const char *(*label) (const char *name, const char *category, GString *buffer);

  /* The same for a bar that has a detail. */
  const char *(*label_detail) (const char *name, const char *detail, GString *buffer);

  /* The 0xffrrggbb that a name always has, or 0. */
  guint32 (*color) (const char *name);

  /* The role of the lane beside their thread that intervals of @category move to, or NULL. */
  const SlLaneRole *(*set_aside) (const char *category);

  /* Adds to the trace through sl-deriving.h, once for all of its documents. */
  void (*derive) (SlBuilder *builder);

  const char *picture_title; /* marked with N_() */
  const char *crossing_name; /* those of this name may begin and end inside others of their lane */
  gboolean has_details;      /* args.detail says what an interval is about, and labels it */
  gboolean shows_silent_threads; /* a named thread without events is a result too */
  gboolean has_signals;          /* a thread is a signal, so its pauses are not idle time */

  /* Marked with N_(). With it, a process that has only instants with args.pc is in capture order.
   */
  const char *capture_order_warning;
};
