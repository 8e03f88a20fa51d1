#pragma once

#include "model/sl-reader.h"

extern const SlReader sl_reader_json;
