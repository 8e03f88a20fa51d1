#include "analysis/build/sl-header-paths.h"
#include "analysis/build/sl-jobs.h"
#include "analysis/build/sl-scan-private.h"
#include "model/sl-coverage.h"
#include "model/sl-sequence.h"
#include "producers/sl-producers.h"

/* Finds the compiles of a trace, and looks up the names of their scopes. */

#define NAMES_AT_ONCE 32

static const SlInterned *
share (Scan *self, guint32 string)
{
  Word *word = &self->words[string];

  if (word->shared == NULL)
    word->shared = sl_build_intern (self->build, sl_trace_get_string (self->trace, string));
  return word->shared;
}

static guint32
share_key (Scan *self, guint32 string)
{
  const SlInterned *spelling = share (self, string);
  SlBuild *build = self->build;
  const SlInterned *key;

  pthread_mutex_lock (&build->key_lock);
  if ((key = g_hash_table_lookup (build->keys, spelling)) == NULL)
    {
      g_autofree char *text = sl_header_dup_key (spelling->bytes);

      key = sl_build_intern (build, text);
      g_hash_table_insert (build->keys, (gpointer) spelling, (gpointer) key);
    }
  pthread_mutex_unlock (&build->key_lock);
  return key->id;
}

static const Word *
classify (Scan *self, guint32 string)
{
  Word *word = &self->words[string];
  const char *name = share (self, string)->bytes;

  if (word->is_classified)
    return word;
  word->is_classified = TRUE;
  word->names_source = g_str_equal (name, "OptModule");
  if (g_str_equal (name, "ExecuteCompiler"))
    word->phase = &self->compile.compile;
  else if (g_str_equal (name, "Frontend"))
    word->phase = &self->compile.frontend;
  else if (g_str_equal (name, "Backend"))
    word->phase = &self->compile.backend;
  return word;
}

static Scope *
add_scope (Scan *self, SlItem item)
{
  const SlSpan *span = &sl_trace_get_spans (self->trace)[item];
  const SlScopeRole *role = &self->roles[item - self->rows->first];
  const Word *word = classify (self, span->name);
  Scope *scope = sl_vector_push (&self->scopes, Scope);

  *scope = (Scope){ word->shared,
                    NULL,
                    sl_range_clip ((SlRange){ span->start, span->end }, self->range),
                    sl_cut_spans_get_self (&self->cuts, item),
                    item,
                    role->subject,
                    0,
                    NO_SCOPE,
                    role->root == item };
  if (word->names_source)
    self->source = sl_trace_get_string (self->trace, role->text);
  if (word->phase != NULL)
    *word->phase += scope->range.end - scope->range.start;
  if (scope->subject != SL_SUBJECT_EVENT)
    scope->row = (scope->detail = share (self, role->text))->id;
  self->compile.template_count += is_template (scope->subject);
  return scope;
}

/* A root comes before what it causes. */
static void
take_item (Scan *self, SlItem item)
{
  const SlScopeRole *role = &self->roles[item - self->rows->first];
  guint32 index = (guint32) self->scopes.len;
  Scope *scope;
  Scope *root;

  if (!sl_span_reaches (&sl_trace_get_spans (self->trace)[item], self->range))
    return;
  if (role->subject == SL_SUBJECT_HEADER)
    {
      *sl_vector_push (&self->headers, guint64) = item;
      return;
    }
  scope = add_scope (self, item);
  self->root_scopes[item - self->rows->first] = index + 1;
  if (scope->subject != SL_SUBJECT_INSTANTIATION || scope->is_root ||
      self->root_scopes[role->root - self->rows->first] == 0)
    return;
  root =
      &sl_vector_at (&self->scopes, Scope, self->root_scopes[role->root - self->rows->first] - 1);
  scope->link = root->link;
  root->link = index;
}

typedef struct
{
  gint64 end;
  guint32 chain;
  guint32 header;
  guint32 step;
} Includer;

static Includer
add_header (Scan *self, SlItem item, Includer includer)
{
  Scope *scope = add_scope (self, item);
  SlBuild *build = self->build;
  guint32 edge;

  scope->row = share_key (self, self->roles[item - self->rows->first].text);
  scope->link = sl_interner_add (build->chain_keys, &(SlChainKey){ includer.chain, scope->row },
                                 sizeof (SlChainKey))
                    ->id;
  edge = sl_interner_add (build->edge_keys, &(SlEdgeKey){ includer.header, scope->row },
                          sizeof (SlEdgeKey))
             ->id;
  *sl_vector_push (&self->steps, SlIncludeStep) = (SlIncludeStep){ edge, includer.step };
  *sl_vector_push (&self->readings, SlOccurrence) =
      (SlOccurrence){ scope->detail->bytes, self->compile.file, item, scope->range, scope->self };
  return (Includer){ sl_trace_get_spans (self->trace)[item].end, scope->link, scope->row,
                     (guint32) self->steps.len - 1 };
}

/* Headers nest among themselves, whatever other scopes cross them. */
static void
add_headers (Scan *self)
{
  const SlSpan *spans = sl_trace_get_spans (self->trace);
  g_auto (SlVector) includers = { 0 };

  *sl_vector_push (&includers, Includer) =
      (Includer){ G_MAXINT64, SL_NO_CHAIN, SL_NO_INCLUDER, SL_NO_INCLUDER };
  sl_sequence_sort (spans, self->headers.data, self->headers.len);
  for (gsize i = 0; i < self->headers.len; i++)
    {
      SlItem item = (SlItem) sl_vector_at (&self->headers, guint64, i);
      Includer next;

      while (sl_vector_last (&includers, Includer).end < spans[item].end)
        includers.len--;
      next = add_header (self, item, sl_vector_last (&includers, Includer));
      if (spans[item].start < spans[item].end)
        *sl_vector_push (&includers, Includer) = next;
    }
  self->headers.len = 0;
}

/* Most names miss the processor's cache, and looking up several at once overlaps their waits. */
static void
share_texts (Scan *self)
{
  SlInternRequest requests[NAMES_AT_ONCE];
  guint32 strings[NAMES_AT_ONCE];
  SlInternCache cache;

  sl_intern_cache_init (&cache, self->build->names, 0);
  for (SlItem i = 0, count; i < self->rows->n_intervals;)
    {
      for (count = 0; i < self->rows->n_intervals && count < NAMES_AT_ONCE; i++)
        if (self->roles[i].subject != SL_SUBJECT_EVENT &&
            self->words[self->roles[i].text].shared == NULL)
          {
            const char *text =
                sl_trace_get_string (self->trace, strings[count] = self->roles[i].text);

            requests[count++] = (SlInternRequest){ text, .length = strlen (text) };
          }
      sl_intern_all (&cache, requests, count);
      for (guint k = 0; k < count; k++)
        self->words[strings[k]].shared = requests[k].result;
    }
  sl_intern_cache_clear (&cache);
}

static void
begin_lane (Scan *self, SlThread *thread)
{
  self->rows = sl_thread_get_rows (thread);
  self->roles = sl_scope_roles_find (&self->cast, self->rows);
  share_texts (self);
  self->root_scopes = g_new0 (guint32, self->rows->n_intervals);
  sl_cut_spans_init (&self->cuts, self->trace, self->rows, self->range);
}

static void
end_lane (Scan *self)
{
  g_free (self->root_scopes);
  sl_cut_spans_clear (&self->cuts);
}

static void
measure_unions (Scan *self, gsize first_scope)
{
  g_auto (SlVector) templates = { 0 };
  g_auto (SlVector) headers = { 0 };

  for (gsize i = first_scope; i < self->scopes.len; i++)
    {
      const Scope *scope = &sl_vector_at (&self->scopes, Scope, i);

      if (scope->subject == SL_SUBJECT_HEADER)
        *sl_vector_push (&headers, SlRange) = scope->range;
      else if (scope->is_root || scope->subject == SL_SUBJECT_TEMPLATE)
        *sl_vector_push (&templates, SlRange) = scope->range;
    }
  sl_coverage_unite (&templates);
  sl_coverage_unite (&headers);
  self->compile.templates += sl_coverage_get_length (&templates);
  self->compile.headers += sl_coverage_get_length (&headers);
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
      begin_lane (self, threads->pdata[i]);
      for (SlItem k = 0; k < self->rows->n_intervals; k++)
        take_item (self, self->rows->first + k);
      add_headers (self);
      end_lane (self);
      sl_coverage_of_thread (&busy, self->trace, threads->pdata[i], self->range, NULL);
      self->compile.busy += sl_coverage_get_length (&busy);
    }
  measure_unions (self, first_scope);
}

/* @next links the items inside @job. */
static void
scan_job (Scan *self, SlItem job, const SlItem *next)
{
  const SlSpan *spans = sl_trace_get_spans (self->trace);
  const char *output = sl_trace_get_string (self->trace, spans[job].name);
  g_autofree char *name = sl_ninja_dup_trace_name (output);
  const SlPart *part;

  self->compile = (SlCompile){ .file = self->next_job_file };
  for (SlItem item = job; (item = next[item - self->rows->first]) != 0;)
    if (!sl_span_is_job (self->trace, &spans[item]))
      take_item (self, item);
  add_headers (self);
  if (self->scopes.len == 0)
    return;
  part = sl_parts_find (sl_trace_get_parts (self->trace),
                        spans[sl_vector_last (&self->scopes, Scope).item].source);
  self->compile.size = part->placement.host != 0 ? part->length : 0;
  self->compile.events = part->placement.host != 0 ? part->n_events : self->scopes.len;
  self->compile.busy = self->compile.compile;
  measure_unions (self, 0);
  g_hash_table_insert (self->build->files_by_job, GUINT_TO_POINTER (job),
                       GUINT_TO_POINTER (self->next_job_file++));
  sl_scan_count_compile (self, name != NULL ? name : output);
}

static void
scan_jobs (Scan *self, SlThread *thread)
{
  const SlSpan *spans = sl_trace_get_spans (self->trace);
  const SlRows *rows = sl_thread_get_rows (thread);
  g_autofree SlItem *next = g_new0 (SlItem, rows->n_intervals);
  g_autofree SlItem *tops = g_new (SlItem, rows->n_intervals);

  for (SlItem i = 0; i < rows->n_intervals; i++)
    tops[i] = spans[rows->first + i].parent != SL_NO_ITEM
                  ? tops[spans[rows->first + i].parent - rows->first]
                  : i;
  for (SlItem i = rows->n_intervals; i-- > 0;)
    if (tops[i] != i)
      {
        next[i] = next[tops[i]];
        next[tops[i]] = rows->first + i;
      }
  begin_lane (self, thread);
  for (SlItem i = 0; i < rows->n_intervals; i++)
    if (tops[i] == i && sl_span_is_job (self->trace, &spans[rows->first + i]))
      scan_job (self, rows->first + i, next);
  end_lane (self);
}

static void
scan_group (Scan *self, SlProcess *const *processes, guint count, const char *name)
{
  gboolean is_in_scope = FALSE;

  for (guint i = 0; name != NULL && i < count; i++)
    if (!sl_process_runs_jobs (processes[i]) && sl_lane_set_has_process (self->lanes, processes[i]))
      {
        scan_process (self, processes[i]);
        is_in_scope = TRUE;
      }
  if (is_in_scope)
    sl_scan_count_compile (self, name);
  for (guint i = 0; i < count; i++)
    {
      const GPtrArray *threads = sl_process_get_threads (processes[i]);

      for (guint k = 0; k < threads->len && sl_process_runs_jobs (processes[i]); k++)
        if (sl_lane_set_has (self->lanes, threads->pdata[k]))
          scan_jobs (self, threads->pdata[k]);
    }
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
  guint n_groups = sl_parts_count_groups (parts);
  g_autofree SlCompile *files = g_new0 (SlCompile, n_groups);
  g_autofree Word *words = g_new0 (Word, sl_trace_get_n_strings (trace));
  Scan scan = { build,       trace,
                scope.range, scope.lanes,
                scope.items, first_file + n_groups,
                words,       .cast = sl_scope_roles_new (trace) };

  for (guint i = 0; i < parts->len; i++)
    {
      const SlPart *part = parts->pdata[i];

      files[part->placement.group].size += part->length;
      files[part->placement.group].events += part->n_events;
    }
  for (guint first = 0, end = 0; first < processes->len; first = end)
    {
      guint group = sl_process_get_group (processes->pdata[first]);

      while (end < processes->len && sl_process_get_group (processes->pdata[end]) == group)
        end++;
      scan.compile = files[group];
      scan.compile.file = first_file + group;
      scan_group (&scan, (SlProcess *const *) processes->pdata + first, end - first, names[group]);
    }
  sl_scope_roles_clear (&scan.cast);
  sl_vector_clear (&scan.scopes);
  sl_vector_clear (&scan.headers);
  sl_vector_clear (&scan.steps);
  sl_vector_clear (&scan.readings);
}
