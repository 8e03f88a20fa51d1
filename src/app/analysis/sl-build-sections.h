#pragma once

#include "app/analysis/sl-build-source.h"
#include "app/analysis/sl-sections.h"

/* Puts a build's summary and tables into @sections. */
void sl_build_sections_put (SlSections *sections, SlBuildSource *source);
