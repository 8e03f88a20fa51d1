#include "analysis/build/sl-build-private.h"
#include "analysis/build/sl-header-paths.h"
#include "analysis/build/sl-include-lines.h"
#include "base/sl-parallel.h"

/* What dropping an include would save. A trace shows only the first include of a guarded header. So
 * a compile is taken to have every include that any compile shows, and those in the files' texts.
 * An include saves the headers that it dominates: those that no path reaches without it. */

#define NONE G_MAXUINT32
#define SOURCE 0

/* The includes that headers make, in all compiles. */
typedef struct
{
  SlBuild *build;
  guint32 *nodes; /* by a header's name; the source file is node 0 */
  guint32 n_nodes;
  const char **names;
  gboolean *is_library;
  guint32 *first_target; /* by node, and one more */
  guint32 *targets;
  guint32 *rivals;    /* by edge; it needs the lock */
  struct Work *works; /* by worker */
} Graph;

typedef struct
{
  guint32 rank; /* in the order in which the search leaves nodes, from 1; 0 if it is not reached */
  guint32 dominator;
  guint32 first_arrow;
  guint32 n_readings;
  SlTimeSum time; /* its own, and then with all that it dominates */
} Node;

typedef struct
{
  guint32 from;
  guint32 next;
} Arrow;

typedef struct
{
  guint32 node;
  const guint32 *next;
  const guint32 *end;
} Visit;

typedef struct Work
{
  Node *nodes;
  SlVector order;  /* guint32, by rank */
  SlVector arrows; /* into the nodes */
  SlVector stack;
  SlVector included; /* guint32: by the source file */
  SlVector holders;  /* guint32, by step: the node that has its time */
} Work;

static const SlEdgeKey *
get_edge (const Graph *graph, guint32 edge)
{
  return sl_table_get (graph->build->edge_keys, SlEdgeKey, edge);
}

static void
graph_init (Graph *self, SlBuild *build)
{
  const SlRowTable *headers = &build->tables[SL_SUBJECT_HEADER];
  guint32 n_edges = sl_interner_get_count (build->edge_keys);

  *self = (Graph){ build, &g_array_index (headers->places, guint32, 0),
                   .n_nodes = headers->rows->len + 1 };
  self->names = g_new0 (const char *, self->n_nodes);
  self->names[SOURCE] = "";
  self->is_library = g_new0 (gboolean, self->n_nodes);
  self->first_target = g_new0 (guint32, self->n_nodes + 1);
  self->targets = g_new (guint32, n_edges);
  self->rivals = g_new (guint32, n_edges);
  for (guint32 i = 0; i < n_edges; i++)
    self->rivals[i] = NONE;
  self->works = g_new0 (Work, sl_parallel_get_width ());
  for (guint32 name = 0; name < headers->places->len; name++)
    if (self->nodes[name] != SOURCE)
      {
        self->names[self->nodes[name]] = sl_build_spell_header (build, name);
        self->is_library[self->nodes[name]] =
            sl_header_is_library (sl_interner_get_string (build->names, name));
      }
  for (guint32 i = 0; i < n_edges; i++)
    if (get_edge (self, i)->includer != SL_NO_INCLUDER)
      self->first_target[self->nodes[get_edge (self, i)->includer]]++;
  for (guint32 i = 1; i <= self->n_nodes; i++)
    self->first_target[i] += self->first_target[i - 1];
  for (guint32 i = 0; i < n_edges; i++)
    if (get_edge (self, i)->includer != SL_NO_INCLUDER)
      self->targets[--self->first_target[self->nodes[get_edge (self, i)->includer]]] =
          self->nodes[get_edge (self, i)->header];
}

static void
graph_clear (Graph *self)
{
  for (Work *work = self->works; work < self->works + sl_parallel_get_width (); work++)
    {
      g_free (work->nodes);
      sl_vector_clear (&work->order);
      sl_vector_clear (&work->arrows);
      sl_vector_clear (&work->stack);
      sl_vector_clear (&work->included);
      sl_vector_clear (&work->holders);
    }
  g_free (self->works);
  g_free (self->rivals);
  g_free (self->targets);
  g_free (self->first_target);
  g_free (self->is_library);
  g_free (self->names);
}

static void
enter (Work *work, guint32 node, const guint32 *targets, gsize count)
{
  work->nodes[node].rank = work->nodes[node].dominator = work->nodes[node].first_arrow = NONE;
  *sl_vector_push (&work->stack, Visit) = (Visit){ node, targets, targets + count };
}

static void
search (const Graph *graph, Work *work)
{
  enter (work, SOURCE, work->included.data, work->included.len);
  while (work->stack.len > 0)
    {
      Visit *visit = &sl_vector_last (&work->stack, Visit);
      guint32 from = visit->node;
      guint32 to;

      if (visit->next == visit->end)
        {
          *sl_vector_push (&work->order, guint32) = from;
          work->nodes[from].rank = (guint32) work->order.len;
          work->stack.len--;
          continue;
        }
      if (work->nodes[to = *visit->next++].rank == 0)
        enter (work, to, graph->targets + graph->first_target[to],
               graph->first_target[to + 1] - graph->first_target[to]);
      *sl_vector_push (&work->arrows, Arrow) = (Arrow){ from, work->nodes[to].first_arrow };
      work->nodes[to].first_arrow = (guint32) work->arrows.len - 1;
    }
}

static guint32
find_common_dominator (const Node *nodes, guint32 one, guint32 other)
{
  while (one != other)
    if (nodes[one].rank < nodes[other].rank)
      one = nodes[one].dominator;
    else
      other = nodes[other].dominator;
  return one;
}

/* The iterative method of Cooper, Harvey and Kennedy. */
static void
find_dominators (Work *work)
{
  const Arrow *arrows = work->arrows.data;
  Node *nodes = work->nodes;

  nodes[SOURCE].dominator = SOURCE;
  for (gboolean has_changed = TRUE; has_changed;)
    {
      has_changed = FALSE;
      for (gsize i = work->order.len - 1; i-- > 0;)
        {
          Node *node = &nodes[sl_vector_at (&work->order, guint32, i)];
          guint32 found = NONE;

          for (guint32 k = node->first_arrow; k != NONE; k = arrows[k].next)
            if (nodes[arrows[k].from].dominator != NONE)
              found = found == NONE ? arrows[k].from
                                    : find_common_dominator (nodes, found, arrows[k].from);
          has_changed |= found != node->dominator;
          node->dominator = found;
        }
    }
}

/* Of two rivals, a project's file is the more telling, and then the one that more compiles read. */
static gboolean
comes_first (const Graph *graph, guint32 one, guint32 other)
{
  const SlBuildRow *rows =
      &g_array_index (graph->build->tables[SL_SUBJECT_HEADER].rows, SlBuildRow, 0);

  if (one == NONE || other == NONE)
    return other == NONE;
  if (graph->is_library[one] != graph->is_library[other])
    return graph->is_library[other];
  if (one == SOURCE || other == SOURCE)
    return other == SOURCE;
  return rows[one - 1].cost.count != rows[other - 1].cost.count
             ? rows[one - 1].cost.count > rows[other - 1].cost.count
             : strcmp (rows[one - 1].name, rows[other - 1].name) < 0;
}

/* Another way into @node than from @includer, or NONE. */
static guint32
find_rival (const Graph *graph, const Work *work, guint32 includer, guint32 node)
{
  const Arrow *arrows = work->arrows.data;
  guint32 rival = NONE;

  for (guint32 k = work->nodes[node].first_arrow; k != NONE; k = arrows[k].next)
    if (arrows[k].from != includer && comes_first (graph, arrows[k].from, rival) &&
        find_common_dominator (work->nodes, node, arrows[k].from) != node)
      rival = arrows[k].from;
  return rival;
}

/* A header that is read more than once has no guard, so each reading belongs to its includer. */
static void
weigh (const Graph *graph, Work *work, const SlIncludeStep *steps, const gint64 *times, gsize count)
{
  for (gsize i = 0; i < count; i++)
    work->nodes[graph->nodes[get_edge (graph, steps[i].edge)->header]].n_readings++;
  for (gsize i = 0; i < count; i++)
    {
      guint32 node = graph->nodes[get_edge (graph, steps[i].edge)->header];

      if (work->nodes[node].n_readings > 1)
        node = steps[i].parent != SL_NO_INCLUDER
                   ? sl_vector_at (&work->holders, guint32, steps[i].parent)
                   : SOURCE;
      *sl_vector_push (&work->holders, guint32) = node;
      work->nodes[node].time += MAX (times[i], 0);
    }
  for (gsize i = 0; i + 1 < work->order.len; i++)
    {
      const Node *node = &work->nodes[sl_vector_at (&work->order, guint32, i)];

      work->nodes[node->dominator].time += node->time;
    }
}

static void
credit (const Graph *graph, const Work *work, guint32 edge, gint64 own_time)
{
  const SlEdgeKey *key = get_edge (graph, edge);
  guint32 includer = key->includer != SL_NO_INCLUDER ? graph->nodes[key->includer] : SOURCE;
  const Node *node = &work->nodes[graph->nodes[key->header]];
  SlInclude *include = &g_array_index (graph->build->includes, SlInclude, edge);
  guint32 rival;

  if (graph->is_library[includer])
    return;
  rival =
      node->n_readings > 1 ? NONE : find_rival (graph, work, includer, graph->nodes[key->header]);
  pthread_mutex_lock (&graph->build->lock);
  if (rival == NONE)
    include->saving += node->n_readings > 1 ? MAX (own_time, 0) : node->time;
  else if (comes_first (graph, rival, graph->rivals[edge]))
    include->rival = graph->names[graph->rivals[edge] = rival];
  pthread_mutex_unlock (&graph->build->lock);
}

static void
work_on_tree (gsize tree, guint worker, gpointer data)
{
  const Graph *graph = data;
  Work *work = &graph->works[worker];
  const SlIncludeStep *steps = sl_table_get (graph->build->trees, SlIncludeStep, (guint32) tree);
  gsize n_steps = sl_interner_get (graph->build->trees, (guint32) tree)->length / sizeof *steps;
  gsize count = sl_count_read_steps (steps, n_steps);
  const gint64 *times = graph->build->own_times->pdata[tree];

  if (work->nodes == NULL)
    work->nodes = g_new0 (Node, graph->n_nodes);
  for (gsize i = 0; i < count; i++)
    if (steps[i].parent == SL_NO_INCLUDER)
      *sl_vector_push (&work->included, guint32) =
          graph->nodes[get_edge (graph, steps[i].edge)->header];
  for (gsize i = count; i < n_steps; i++)
    *sl_vector_push (&work->included, guint32) = graph->nodes[steps[i].edge];
  search (graph, work);
  find_dominators (work);
  weigh (graph, work, steps, times, count);
  for (gsize i = 0; i < count; i++)
    credit (graph, work, steps[i].edge, times[i]);
  for (gsize i = 0; i < work->order.len; i++)
    work->nodes[sl_vector_at (&work->order, guint32, i)] = (Node){ 0 };
  work->order.len = work->arrows.len = work->included.len = work->holders.len = 0;
}

typedef struct
{
  SlBuild *build;
  SlHeaderIndex *index;
  GArray *headers;
} Texts;

static void
read_header (gsize index, guint worker, gpointer data)
{
  const Texts *texts = data;
  SlBuild *build = texts->build;
  SlEdgeKey edge = { .includer = g_array_index (texts->headers, guint32, index) };
  g_autoptr (GPtrArray) keys =
      sl_header_index_dup_included (texts->index, sl_build_spell_header (build, edge.includer));

  for (guint i = 0; i < keys->len; i++)
    {
      edge.header = sl_build_intern (build, keys->pdata[i])->id;
      sl_interner_add (build->edge_keys, &edge, sizeof edge);
    }
}

static void
add_edges_from_texts (SlBuild *build)
{
  const GArray *places = build->tables[SL_SUBJECT_HEADER].places;
  g_autoptr (SlHeaderIndex) index = sl_header_index_new ();
  g_autoptr (GArray) headers = g_array_new (FALSE, FALSE, sizeof (guint32));

  for (guint32 name = 0; name < places->len; name++)
    if (g_array_index (places, guint32, name) != 0)
      {
        sl_header_index_add (index, sl_interner_get_string (build->names, name));
        g_array_append_val (headers, name);
      }
  sl_parallel_for (headers->len, read_header, &(Texts){ build, index, headers });
}

void
sl_build_find_savings (SlBuild *build)
{
  Graph graph;

  if (build->own_times->len == 0)
    return;
  add_edges_from_texts (build);
  graph_init (&graph, build);
  sl_parallel_for (build->own_times->len, work_on_tree, &graph);
  graph_clear (&graph);
}
