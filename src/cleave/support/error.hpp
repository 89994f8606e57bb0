#pragma once

#include <stdexcept>

namespace cleave {

// Bad input, or a failure that the user can act on. The message is one line: "FILE: cause" where there is a file.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

}  // namespace cleave
