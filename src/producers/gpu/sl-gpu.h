#pragma once

#include "model/builder/sl-deriving.h"

/* What the events of a GPU trace mean, by PyTorch's categories. */

typedef enum
{
  SL_GPU_OTHER,
  SL_GPU_KERNEL,
  SL_GPU_TRANSFER, /* a copy or a fill */
  SL_GPU_LAUNCH,
  SL_GPU_OPERATOR,
  SL_GPU_ANNOTATION, /* a host's annotation, over the work that it launched */
  SL_GPU_SYNC,
  SL_GPU_PROFILER,
} SlGpuCategory;

SlGpuCategory sl_gpu_category_parse (const char *category);

/* An SlGpuCategory for each of the trace's traits. */
guint8 *sl_gpu_dup_categories (SlTrace *trace);

#define SL_GPU_STEP_PREFIX "ProfilerStep#"

/* A kernel's name without return type, namespaces, template arguments and parameters. */
const char *sl_gpu_shorten_kernel (const char *name, GString *buffer);

/* FALSE if the document does not say. */
gboolean sl_gpu_get_rank (const SlPart *part, gint64 *rank);

typedef enum
{
  SL_WORK_COMPUTE,
  SL_WORK_COMMUNICATION,
  SL_WORK_MEMORY,
  SL_N_WORK_KINDS,
} SlWorkKind;

typedef struct
{
  SlRange range;
  const SlLaunch *launch; /* NULL if it is unknown */
  SlItem item;
  SlWorkKind kind;
} SlWork;

/* SlWork, by start: that of @process. */
SlVector sl_gpu_list_work (SlTrace *trace, const guint8 *categories, SlProcess *process);

/* A time without work. Its first part, up to @launched, passed before the work that ends it was
 * launched. */
typedef struct
{
  SlRange range;
  gint64 launched;
  const SlWork *next;
} SlIdleGap;

/* SlIdleGap: those between the first and the last of @work. */
SlVector sl_gpu_list_gaps (const SlVector *work);

/* The steps of deriving. The first ties work to its launches, and adds the arrows that a document
 * lacks. */
void sl_gpu_link_launches (SlBuilder *builder, const guint8 *categories);
void sl_gpu_add_strip (SlBuilder *builder, const guint8 *categories, SlProcess *process);
