// cleave-reader, which runs Assimp for programs that use the library.
#include "cleave/import/reader_program.hpp"

int main() { return cleave::serve_as_reader(); }
