#pragma once

#include "model/sl-document.h"

gboolean sl_part_is_gpu_database (const SlPart *part);
