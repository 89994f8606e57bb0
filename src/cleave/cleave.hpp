// cleave::cleave: the trees, and the loader for model files. It needs no window and no OpenGL.
// The headers included here are the whole public interface.
#pragma once

#include "cleave/import/load.hpp"
#include "cleave/trees.hpp"
