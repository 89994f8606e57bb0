#pragma once

#include "cleave/mesh/mesh_spans.hpp"
#include "cleave/mesh/mesh_view.hpp"
#include "cleave/support/buffer.hpp"

namespace cleave {

// A MeshView in the one layout that the builders and their kernels read. It copies positions that have a wider stride
// or are misaligned, and widens 16-bit indices. Any other array is used where it is, and must outlive this.
class ContiguousMesh {
public:
    explicit ContiguousMesh(const MeshView& mesh);

    MeshSpans spans() const { return spans_; }

private:
    Buffer<glm::vec3> positions_;
    Buffer<glm::uvec3> triangles_;
    MeshSpans spans_;
};

}  // namespace cleave
