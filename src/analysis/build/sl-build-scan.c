#include "analysis/build/sl-build-private.h"
#include "analysis/sl-cut-spans.h"
#include "model/sl-coverage.h"
#include "model/sl-sequence.h"

/* Adds the compiles of a trace to a build. Names are looked up first, so that the lock is held only
 * for sums. */

/* What is known of one of the trace's strings. */
typedef struct
{
  const SlInterned *shared;
  gboolean is_classified;
  SlSubject subject;
  SlTimeSum *phase; /* the figure that scopes of this name add to */
} Word;

typedef struct
{
  const SlInterned *name;
  const SlInterned *detail;
  SlRange range;
  gint64 self;
  SlItem item;
  SlSubject subject;
  guint32 chain;
} Scope;

typedef struct
{
  SlBuild *build;
  SlTrace *trace;
  SlRange range;
  SlLaneSet *lanes;
  SlCompile compile;
  Word *words;
  SlVector scopes;
} Scan;

static const SlInterned *
share (Scan *self, guint32 string)
{
  Word *word = &self->words[string];

  if (word->shared == NULL)
    word->shared = sl_build_intern (self->build, sl_trace_get_string (self->trace, string));
  return word->shared;
}

static const Word *
classify (Scan *self, guint32 string)
{
  Word *word = &self->words[string];
  const char *name = share (self, string)->bytes;

  if (word->is_classified)
    return word;
  word->is_classified = TRUE;
  word->subject = sl_subject_of_scope (name);
  if (g_str_equal (name, "ExecuteCompiler"))
    word->phase = &self->compile.compile;
  else if (g_str_equal (name, "Frontend"))
    word->phase = &self->compile.frontend;
  else if (g_str_equal (name, "Backend"))
    word->phase = &self->compile.backend;
  return word;
}

/* Returns a header's include chain, given the @chain that leads to it. */
static guint32
add_scope (Scan *self, SlItem item, gint64 self_time, guint32 chain)
{
  const SlSpan *span = &sl_trace_get_spans (self->trace)[item];
  const Word *word = classify (self, span->name);
  SlRange range = sl_range_clip ((SlRange){ span->start, span->end }, self->range);
  Scope scope = { word->shared, NULL, range, self_time, item, word->subject, chain };

  if (word->phase != NULL)
    *word->phase += range.end - range.start;
  if (scope.subject != SL_SUBJECT_EVENT)
    scope.detail = share (self, sl_trace_get_traits (self->trace, span->traits)->detail);
  if (scope.subject == SL_SUBJECT_HEADER)
    scope.chain = sl_interner_add (self->build->chain_keys,
                                   &(SlChainKey){ chain, scope.detail->id }, sizeof (SlChainKey))
                      ->id;
  self->compile.template_count += scope.subject == SL_SUBJECT_TEMPLATE;
  *sl_vector_push (&self->scopes, Scope) = scope;
  return scope.chain;
}

typedef struct
{
  gint64 end;
  guint32 chain;
} Includer;

/* Headers nest among themselves, whatever other scopes cross them. */
static void
add_headers (Scan *self, SlVector *headers, const SlCutSpans *cuts)
{
  const SlSpan *spans = sl_trace_get_spans (self->trace);
  g_auto (SlVector) includers = { 0 };

  sl_sequence_sort (spans, headers->data, headers->len);
  for (gsize i = 0; i < headers->len; i++)
    {
      SlItem item = (SlItem) sl_vector_at (headers, guint64, i);
      guint32 chain;

      while (includers.len > 0 && sl_vector_last (&includers, Includer).end < spans[item].end)
        includers.len--;
      chain =
          add_scope (self, item, sl_cut_spans_get_self (cuts, item),
                     includers.len > 0 ? sl_vector_last (&includers, Includer).chain : SL_NO_CHAIN);
      if (spans[item].start < spans[item].end)
        *sl_vector_push (&includers, Includer) = (Includer){ spans[item].end, chain };
    }
}

static void
scan_lane (Scan *self, const SlRows *rows)
{
  const SlSpan *spans = sl_trace_get_spans (self->trace);
  g_auto (SlVector) headers = { 0 };
  g_auto (SlCutSpans) cuts = { 0 };

  sl_cut_spans_init (&cuts, self->trace, rows, self->range);
  for (SlItem item = rows->first; item < rows->first + rows->n_intervals; item++)
    {
      if (!sl_span_reaches (&spans[item], self->range))
        continue;
      if (classify (self, spans[item].name)->subject == SL_SUBJECT_HEADER)
        *sl_vector_push (&headers, guint64) = item;
      else
        add_scope (self, item, sl_cut_spans_get_self (&cuts, item), SL_NO_CHAIN);
    }
  add_headers (self, &headers, &cuts);
}

static gint64
measure_union (const Scan *self, gsize first_scope, SlSubject subject)
{
  g_auto (SlVector) ranges = { 0 };

  for (gsize i = first_scope; i < self->scopes.len; i++)
    if (sl_vector_at (&self->scopes, Scope, i).subject == subject)
      *sl_vector_push (&ranges, SlRange) = sl_vector_at (&self->scopes, Scope, i).range;
  sl_coverage_unite (&ranges);
  return sl_coverage_get_length (&ranges);
}

/* A file that was combined and saved has a process for each compile, and their times must not hide
 * each other. */
static void
scan_process (Scan *self, SlProcess *process)
{
  const GPtrArray *threads = sl_process_get_threads (process);
  g_auto (SlVector) busy = { 0 };
  gsize first_scope = self->scopes.len;

  for (guint i = 0; i < threads->len; i++)
    {
      if (!sl_lane_set_has (self->lanes, threads->pdata[i]))
        continue;
      scan_lane (self, sl_thread_get_rows (threads->pdata[i]));
      sl_coverage_of_thread (&busy, self->trace, threads->pdata[i], self->range);
      self->compile.busy += sl_coverage_get_length (&busy);
    }
  self->compile.templates += measure_union (self, first_scope, SL_SUBJECT_TEMPLATE);
  self->compile.headers += measure_union (self, first_scope, SL_SUBJECT_HEADER);
}

static void
count_chain (SlBuild *build, guint32 number, gint64 duration)
{
  if (number >= build->chains->len)
    g_array_set_size (build->chains, number + 1);
  g_array_index (build->chains, SlChain, number).count++;
  g_array_index (build->chains, SlChain, number).total += duration;
}

static void
count_scope (SlBuild *build, const Scope *scope, guint file)
{
  gint64 duration = scope->range.end - scope->range.start;
  SlBuildRow part = { scope->name->bytes, { 1, duration, scope->self }, file, file };

  sl_row_table_add (&build->tables[SL_SUBJECT_EVENT], scope->name->id, &part);
  if (scope->subject == SL_SUBJECT_EVENT)
    return;
  part.name = scope->detail->bytes;
  sl_row_table_add (&build->tables[scope->subject], scope->detail->id, &part);
  if (scope->subject == SL_SUBJECT_HEADER)
    count_chain (build, scope->chain, duration);
  else if (scope->subject == SL_SUBJECT_TEMPLATE)
    sl_ranking_offer (&build->slowest,
                      &(SlOccurrence){ part.name, file, scope->item, scope->range, scope->self });
}

static void
count_compile (SlBuild *build, const SlCompile *compile)
{
  g_array_append_vals (build->compiles, compile, 1);
  if (compile->file >= build->file_names->len)
    g_ptr_array_set_size (build->file_names, (int) compile->file + 1);
  build->file_names->pdata[compile->file] = (gpointer) compile->name;
  build->sums.size += compile->size;
  build->sums.events += compile->events;
  build->sums.template_count += compile->template_count;
  build->sums.busy += compile->busy;
  build->sums.compile += compile->compile;
  build->sums.frontend += compile->frontend;
  build->sums.backend += compile->backend;
  build->sums.templates += compile->templates;
  build->sums.headers += compile->headers;
}

static void
count_file (Scan *self)
{
  SlBuild *build = self->build;
  SlRange extent = SL_RANGE_EMPTY;

  /* clang writes ExecuteCompiler last, so a file that is cut off lacks it. */
  for (gsize i = 0; self->compile.compile == 0 && i < self->scopes.len; i++)
    sl_range_include (&extent, sl_vector_at (&self->scopes, Scope, i).range.start,
                      sl_vector_at (&self->scopes, Scope, i).range.end);
  if (!sl_range_is_empty (extent))
    self->compile.compile = extent.end - extent.start;

  pthread_mutex_lock (&build->lock);
  build->axis = sl_trace_get_axis (self->trace);
  count_compile (build, &self->compile);
  for (gsize i = 0; i < self->scopes.len; i++)
    count_scope (build, &sl_vector_at (&self->scopes, Scope, i), self->compile.file);
  pthread_mutex_unlock (&build->lock);
  self->scopes.len = 0;
}

void
sl_build_add (SlBuild *build,
              guint first_file,
              const char *const *names,
              SlTrace *trace,
              SlScope scope)
{
  const GPtrArray *processes = sl_trace_get_processes (trace);
  const GPtrArray *parts = sl_trace_get_parts (trace);
  g_autofree SlCompile *files = g_new0 (SlCompile, sl_parts_count_groups (parts));
  g_autofree Word *words = g_new0 (Word, sl_trace_get_n_strings (trace));
  Scan scan = { build, trace, scope.range, scope.lanes, .words = words };

  for (guint i = 0; i < parts->len; i++)
    {
      const SlPart *part = parts->pdata[i];

      files[part->placement.group].size += part->length;
      files[part->placement.group].events += part->n_events;
    }
  for (guint i = 0; i < processes->len;)
    {
      guint group = sl_process_get_group (processes->pdata[i]);
      gboolean is_in_scope = FALSE;

      scan.compile = files[group];
      for (; i < processes->len && sl_process_get_group (processes->pdata[i]) == group; i++)
        if (names[group] != NULL && sl_lane_set_has_process (scope.lanes, processes->pdata[i]))
          {
            scan_process (&scan, processes->pdata[i]);
            is_in_scope = TRUE;
          }
      if (!is_in_scope)
        continue;
      scan.compile.name = sl_build_intern (build, names[group])->bytes;
      scan.compile.file = first_file + group;
      count_file (&scan);
    }
  sl_vector_clear (&scan.scopes);
}
