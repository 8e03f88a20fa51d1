#pragma once

#include "folders/sl-build-folder.h"

/* The report on a build for people, with @top rows in each table. @folder may be NULL. */
void sl_build_report_write (SlBuild *build, const SlBuildFolder *folder, guint top, GString *out);
