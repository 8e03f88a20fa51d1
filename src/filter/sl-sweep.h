#pragma once

#include "base/sl-job.h"
#include "model/sl-event-reader.h"
#include "model/sl-item-set.h"

/* Reads the events of many items: on every core, and in file order, so that each block of kept text
 * is unpacked once. */

typedef struct
{
  SlTrace *trace;
  SlEventReader *begins;
  SlEventReader *ends; /* for the events that end intervals, which can lie far ahead */
  guint worker;        /* as for sl_parallel_for() */
} SlSweeper;

typedef void (*SlSweepFunc) (const SlSweeper *sweeper, SlItem item, gpointer data);

/* Calls @func for each item @within that has an event. FALSE if the job was cancelled. */
gboolean sl_sweep (SlTrace *trace,
                   const SlItemSet *within,
                   SlSweepFunc func,
                   gpointer data,
                   SlJob *job,
                   GError **error);

/* Those items, as sl_sort_order() gives them. */
guint64 *sl_sweep_dup_order (SlTrace *trace);

/* For reading single items. */
SlSweeper sl_sweeper_new (SlTrace *trace);
void sl_sweeper_clear (SlSweeper *sweeper);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SlSweeper, sl_sweeper_clear)
