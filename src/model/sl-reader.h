#pragma once

#include "io/sl-input.h"
#include "io/sl-text-cache.h"
#include "model/builder/sl-builder.h"

/* A reader knows one way of writing events down. It turns a document into records, and later finds
 * an event's arguments in the bytes that the document kept. */

/* One pass over a document. */
typedef struct
{
  SlBuilder *builder;
  SlPart *part;
  SlInput *input;
  SlText *kept_text; /* receives the input's text, unless it is NULL */
  SlJob *job;
  gsize block_size; /* it changes speed only */
} SlReading;

typedef enum
{
  SL_ARGUMENT_TEXT,
  SL_ARGUMENT_LITERAL, /* a number as JSON writes it, true, false or null */
  SL_ARGUMENT_JSON,    /* any value, as sl-json.h takes it; the only kind that nests */
} SlArgumentKind;

/* Its slices are valid UTF-8, and last for one call of a visitor. */
typedef struct
{
  SlSlice key; /* without data if this value is all of the event's arguments */
  SlArgumentKind kind;
  SlSlice value;
} SlArgument;

typedef void (*SlArgumentVisitor) (const SlArgument *argument, gpointer data);

/* What an event may say beyond its record and its arguments. */
typedef enum
{
  SL_FACT_PID,
  SL_FACT_TID,
  SL_FACT_WRITER, /* what stands for those two, where events do not name them */
  SL_FACT_TIME,   /* these three are in the document's unit */
  SL_FACT_THREAD_TIME,
  SL_FACT_THREAD_DURATION,
} SlEventFact;

/* The search for one event of a document that kept its text. */
typedef struct
{
  const SlPart *part;
  guint64 offset; /* its source, less the part's */
  SlTextCache *cache;
  GString *scratch[2];
  SlArgumentVisitor visitor;
  gpointer visitor_data;
} SlLookup;

struct _SlReader
{
  /* Adds batches to the builder, and sets the part's length and scale. */
  gboolean (*read) (const SlReading *reading, GError **error);

  /* Calls sl_lookup_give() for each. A sample's arguments are its values, by series. */
  void (*visit_arguments) (SlLookup *lookup);

  /* Optional. Appends the fact as text, or returns FALSE if the event lacks it. */
  gboolean (*read_fact) (SlLookup *lookup, SlEventFact fact, GString *out);

  /* Each event's arguments stand in its own bytes, with no escapes but JSON's. */
  gboolean is_searchable;
};

static inline void
sl_lookup_give (SlLookup *lookup, SlSlice key, SlArgumentKind kind, SlSlice value)
{
  lookup->visitor (&(SlArgument){ key, kind, value }, lookup->visitor_data);
}

/* Gives a member of a JSON object. It uses the second scratch string. */
void sl_lookup_give_member (SlLookup *lookup, SlSlice key, SlSlice value);

/* Calls @parse with ever more text from @offset on, until it returns TRUE. @is_all says that the
 * document ends there. */
typedef gboolean (*SlLookupParser) (SlSlice text, gboolean is_all, gpointer data);

gboolean sl_lookup_parse (SlLookup *lookup, guint64 offset, SlLookupParser parse, gpointer data);
