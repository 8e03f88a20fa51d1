#pragma once

#include "base/sl-json.h"
#include "base/sl-problems.h"
#include "base/sl-vector.h"
#include "io/sl-text.h"
#include "model/sl-calendar.h"

typedef struct _SlReader SlReader;

/* Something that only a reader understands. */
typedef struct
{
  gpointer data;
  GDestroyNotify free;
} SlReaderData;

void sl_reader_data_clear (SlReaderData *data);

/* The events of one file, or of one piece of it. It does not change once loaded, and traces share
 * it. */
typedef struct
{
  char *name;           /* of its file, for messages */
  gsize archive_length; /* how much of the name is the archive that held it, with a slash */
  const SlReader *reader;
  SlReaderData setup;        /* how it is to be read */
  SlReaderData provenance;   /* where it came from, if it can be read again */
  SlText *text;              /* its own bytes; NULL unless the load kept them */
  SlProblems *problems;      /* from its container; the reader's are found anew */
  GPtrArray *foreign_blocks; /* GBytes: the decoded blocks of its page that are not JSON; or NULL */
  gboolean is_partial;       /* its file has, or may get, more than was read */
  gboolean is_derived;       /* from the trace itself, so no producer wrote it */
  gboolean gave_kernel_text; /* its systemTraceEvents are the next document */
  gint64 shift;              /* the nanoseconds from its clock to that of the rest of its file */
} SlDocument;

SlDocument *sl_document_new (const char *name, const SlReader *reader);
SlDocument *sl_document_ref (SlDocument *document);
void sl_document_unref (SlDocument *document);

/* The name of its archive, or else its own. */
char *sl_document_dup_file_name (const SlDocument *document);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SlDocument, sl_document_unref)

/* How a document joins a trace. All zeros leaves it as it is. */
typedef struct
{
  SlTimeBase time_base; /* the user's choice */
  gint64 offset;        /* added to every time: nanoseconds, or ticks of cycles with no rate */
  guint group;          /* documents of one group share pids, flow ids and async ids */

  /* Unless it is 0, the document is a guest: its events go to this thread of process 0, and its
   * names of lanes and its totals are passed over. */
  guint host;
} SlPlacement;

/* A top-level key other than traceEvents. */
typedef struct
{
  char *key;
  SlSlice value; /* padded; without data if it is over SL_MEMBER_MAX_SIZE */
  gsize size;
} SlMember;

#define SL_MEMBER_MAX_SIZE ((gsize) 4 << 20)

/* It is kept at any size. */
#define SL_SYSTEM_EVENTS_KEY "systemTraceEvents"

void sl_member_clear (SlMember *member);

typedef struct _SlProducer SlProducer;

/* A moment that other documents of the file know by the same id, a string number. */
typedef struct
{
  gint64 time;
  guint32 id;
} SlSyncPoint;

/* V8's Profile, or one of its ProfileChunk events. */
typedef struct
{
  gint64 time;
  guint64 id;
  SlSlice data; /* its argument of that name; padded, and owned */
  guint32 lane;
  gboolean is_start;
} SlProfileEvent;

void sl_profile_events_clear (SlVector *events);

/* Events of one kind that are not drawn, and have no phase to be known by. */
typedef struct
{
  guint32 name; /* a string number */
  guint64 count;
} SlUndrawn;

/* How a document is best shown. */
typedef struct
{
  SlCalendar calendar;
  gboolean lists_tasks; /* each lane is one task */
  gboolean colors_by_category;
} SlPresentation;

static inline gboolean
sl_presentation_is_plain (SlPresentation self)
{
  return self.calendar == SL_CALENDAR_NONE && !self.lists_tasks && !self.colors_by_category;
}

/* A document in one trace, with what reading it revealed. */
typedef struct
{
  SlDocument *document;
  SlPlacement placement;
  const SlProducer *producer; /* never NULL; all zeros if it is unknown */
  SlReaderData layout;        /* what reading learnt about where the arguments are */
  SlTimeBase stored;          /* what the document says, or its format implies */
  SlTimeBase time_base;       /* in force; the unit is never automatic */
  guint scale;                /* the power of ten from its numbers to its own ticks */
  guint64 source;             /* where its text starts among the trace's sources */
  guint64 length;
  guint64 n_events;
  guint64 n_instructions; /* as in SlBatch */
  guint64 n_at_their_cycle;
  SlRange extent; /* of all its events but metadata; once built, placed and in the offset's unit */
  SlRange drawn;  /* of the kinds of event that are drawn. This and the ends are in its own ticks */
  gint64 end;     /* if has_end: where unfinished intervals end */
  GHashTable *process_ends; /* the same as a gint64 by pid, for those that it names; or NULL */
  GArray *members;          /* SlMember, in file order */
  gboolean is_wrapped;      /* an object with traceEvents, not a bare array or lines */
  gboolean has_arguments;   /* as in SlBatch */
  gboolean is_mapped;       /* a table whose columns the user may map otherwise */
  gboolean has_end;
  SlPresentation presentation;
  guint n_earlier_runs;     /* that a log holds too, and that are not shown */
  SlVector undrawn;         /* SlUndrawn */
  SlVector profile_events;  /* until its reader has made samples of them */
  guint64 n_listed_samples; /* the entries of its top-level "samples" that are drawn */
  gboolean has_stacks;
  gboolean is_cpu_profile; /* its top-level members are V8's, and no trace's */

  /* Nanoseconds from the epoch to its time 0, as far as it says. Files are combined by the first,
   * and counters are merged by the second. */
  gint64 origin;
  gint64 clock_offset;
  gboolean has_origin;
  gboolean has_clock_offset;

  /* How its clock stands to the others of its file. */
  SlVector sync_points;
  gint64 parent_shift;
  gboolean has_parent_clock;
} SlPart;

SlPart *sl_part_new (SlDocument *document, const SlPlacement *placement);
void sl_part_free (SlPart *part);
SlSlice sl_part_get_member (const SlPart *part, const char *key);
void sl_part_drop_member (SlPart *part, const char *key);

/* By how much its times are moved in all, in the unit of its placement's offset. */
static inline SlTimeSum
sl_part_get_offset (const SlPart *part)
{
  return (SlTimeSum) part->placement.offset + part->document->shift;
}

/* Dates also say where its zero lies. */
void sl_part_present (SlPart *part, SlPresentation presentation);

/* The unit that the events imply without any setting. */
SlUnit sl_part_get_implied_unit (const SlPart *part);

/* Sets the time base that is in force, once the document is read. */
void sl_part_settle_time_base (SlPart *part);

/* What its own ticks mean under that time base. */
SlAxis sl_part_get_axis (const SlPart *part);

/* Where one of its own times lies on @axis, with its offset. The result may not fit 64 bits. */
SlTimeSum sl_part_place (const SlPart *part, gint64 ticks, SlAxis axis);
gint64 sl_part_place_end (const SlPart *part, SlAxis axis);

/* From its first drawn event to its last, if it were read with @time_base. */
SlTimeSum sl_part_measure (const SlPart *part, SlTimeBase time_base);

/* Fails if @offset does not fit. */
gboolean sl_part_set_offset (SlPart *part, SlTimeSum offset, GError **error);

/* The part among @parts, which are SlPart in order, whose text holds @source. */
const SlPart *sl_parts_find (const GPtrArray *parts, guint64 source);
guint sl_parts_find_index (const GPtrArray *parts, guint64 source);

guint sl_parts_count_earlier_runs (const GPtrArray *parts);

/* One more than the highest group among @parts. */
guint sl_parts_count_groups (const GPtrArray *parts);

/* Whether any part but @except has that top-level member. */
gboolean sl_parts_have_other_member (const GPtrArray *parts, const SlPart *except, const char *key);
