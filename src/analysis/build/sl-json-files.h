#pragma once

#include "base/sl-job.h"
#include "base/sl-problems.h"

/* A file or folder, and what messages call it. */
typedef struct
{
  GFile *file;
  char *name;
  gsize folder_length; /* how much of the name is the folder that it was found in */
} SlNamedFile;

/* An empty array of SlNamedFile, which frees them. */
GArray *sl_named_files_new (void);
void sl_named_files_add (GArray *files, GFile *file, const char *name);

/* The files among @roots, and the JSON files at any depth below the folders among them, each once
 * and in a fixed order. Links to folders are not followed. A folder that cannot be read becomes a
 * problem. */
GArray *sl_json_files_find (const GArray *roots, SlProblems *problems, SlJob *job);

gboolean sl_file_is_folder (GFile *file);
