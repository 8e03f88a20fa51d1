#pragma once

#include "model/sl-time.h"

/* An interval or instant, by its place in the trace's one array of spans. */
typedef guint32 SlItem;

#define SL_NO_ITEM G_MAXUINT32

#define SL_MAX_NAMES (1U << 28)
#define SL_MAX_TRAITS (1U << 24)
#define SL_MAX_STATE_KINDS 8
#define SL_MAX_SOURCE (G_GUINT64_CONSTANT (1) << 40)

typedef enum
{
  SL_SPAN_UNFINISHED = 1 << 0,
  SL_SPAN_INSTANT = 1 << 1,
  SL_SPAN_PAIRED = 1 << 2,            /* a second event ended it */
  SL_SPAN_LINKED = 1 << 3,            /* it has a bind_id */
  SL_SPAN_PREEMPTED = SL_SPAN_LINKED, /* a runnable state began as its thread lost its CPU */
} SlSpanFlags;

typedef struct
{
  gint64 start;
  gint64 end;
  gint64 self;
  guint64 source : 40; /* where its event starts in the trace's text, so also its file order */
  guint64 traits : 24;
  guint32 name : 28; /* a string number */
  guint32 flags : 4;
  SlItem parent; /* always an earlier item of the same lane */
} SlSpan;

typedef enum
{
  SL_REACH_THREAD,
  SL_REACH_PROCESS,
  SL_REACH_GLOBAL,
} SlReach;

/* What many spans share. Number 0 has all zeros, and string 0 is empty. */
typedef struct
{
  guint32 category;
  guint32 detail; /* args.detail */
  guint32 color;  /* 0xffrrggbb from cname, or 0 */
  guint8 scope;   /* an instant's SlReach */
  guint8 has_pc;  /* an instant has args.pc */
  guint16 level;  /* a state's place among those of its lane */
} SlTraits;

/* A thread's spans: its intervals row by row, then its instants. Each row is sorted by time and its
 * intervals do not overlap. */
typedef struct
{
  SlItem first;
  guint32 n_intervals;
  guint32 n_instants;
  guint32 n_rows;
  SlItem *row_starts;    /* n_rows + 1 of them; the last is where the instants start */
  gboolean scopes_cross; /* self times are those of sl_sequence_share_time() */
} SlRows;

/* The row that holds @item, which is n_rows for an instant. */
guint sl_rows_locate (const SlRows *rows, SlItem item);

/* The items of @row, from @first up to but not including @last. Row n_rows holds the instants. */
static inline void
sl_rows_get_items (const SlRows *rows, guint row, SlItem *first, SlItem *last)
{
  *first = rows->row_starts[row];
  *last = row < rows->n_rows ? rows->row_starts[row + 1] : *first + rows->n_instants;
}

/* The first item from @first up to @last, all of one row, that ends at or after @time. */
SlItem sl_spans_find (const SlSpan *spans, SlItem first, SlItem last, gint64 time);

/* Whether an interval counts as part of a range: it overlaps it, or has no length and lies in it.
 */
static inline gboolean
sl_span_reaches (const SlSpan *span, SlRange range)
{
  if (span->start == span->end)
    return span->start >= range.start && span->start <= range.end;
  return span->start < range.end && span->end > range.start;
}

static inline gboolean
sl_span_is_cut (const SlSpan *span, SlRange range)
{
  return span->start < range.start || span->end > range.end;
}

static inline gint64
sl_span_get_clipped_duration (const SlSpan *span, SlRange range)
{
  return MIN (span->end, range.end) - MAX (span->start, range.start);
}

/* The items of one row that reach into @range: from @first up to but not including @last. */
void sl_rows_find_in_range (const SlRows *rows,
                            const SlSpan *spans,
                            guint row,
                            SlRange range,
                            SlItem *first,
                            SlItem *last);

/* How many of @items, which are sorted by start, start before @time. */
gsize sl_items_count_before (const SlSpan *spans, const SlItem *items, gsize count, gint64 time);

typedef struct
{
  gint64 time;
  double value; /* NaN starts a gap */
  guint64 source;
} SlSample;

typedef struct
{
  gint64 start;
  gint64 end;
  SlItem from;
  SlItem to;
  guint32 name;
  guint64 from_source; /* of the events at its two ends */
  guint64 to_source;
} SlFlow;

/* Work on a device, and the interval of the host that started it at @time. */
typedef struct
{
  SlItem work;
  SlItem launch;
  gint64 time;
} SlLaunch;

static inline gboolean
sl_flow_reaches (const SlFlow *flow, SlRange range)
{
  return flow->start <= range.end && flow->end >= range.start;
}
