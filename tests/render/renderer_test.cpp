// The renderer on frames that are made by hand.
#include "render/renderer.hpp"

#include <gtest/gtest.h>

#include <glm/ext/matrix_transform.hpp>

#include "cleave/support/error.hpp"
#include "render/canvas.hpp"
#include "render/offscreen.hpp"
#include "support/models.hpp"
#include "support/pictures.hpp"

#ifdef CLEAVE_HAS_EGL
#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#endif

namespace cleave::testing {
namespace {

constexpr glm::ivec2 kSize(96, 96);
constexpr Colour kRed(255, 0, 0, 255);
constexpr Colour kGreen(0, 255, 0, 255);

Frame frame_of(std::vector<ModelLayer> models) {
    Pane pane{.size = kSize, .camera = {.eye = {0, 0, 3}, .aspect = 1}, .models = std::move(models)};
    return {kSize, Theme::dark, {std::move(pane)}};
}

ModelLayer layer_of(Mesh mesh) {
    const auto count = static_cast<std::uint32_t>(mesh.triangles.size());
    return {.mesh = share(std::move(mesh)), .ranges = {{0, count}}};
}

// A white card, across which u runs from 0 to 2.
ModelLayer card(Material material, std::vector<Image> textures) {
    material.colour = glm::vec3(1);
    ModelLayer layer = layer_of({.positions = {{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}},
                                 .triangles = {{0, 1, 2}, {0, 2, 3}},
                                 .uvs = {{0, 0}, {2, 0}, {2, 1}, {0, 1}},
                                 .triangle_materials = {0, 0},
                                 .materials = {std::move(material)}});
    layer.textures = share(std::move(textures));
    return layer;
}

Image halves(Colour left, Colour right) {
    Image image = Image::filled({8, 1}, left);
    std::fill_n(image.pixels.begin() + 4, 4, right);
    return image;
}

// Has a layer for each kind of paint, depth and sketch, and a section.
Frame frame_with_everything() {
    ModelLayer glass = layer_of(shards(30, 1));
    Mesh tinted = *glass.mesh;
    tinted.materials.push_back({.opacity = 0.5F});
    std::fill_n(tinted.triangle_materials.begin(), 10, 1);
    glass.mesh = share(std::move(tinted));

    ModelLayer ordered = layer_of(shards(20, 2));
    ordered.paint = Paint::by_order;
    ordered.wireframe = true;
    ordered.list = share(std::vector<TriangleId>{7, 3, 9, 1});
    ordered.ranges = {{0, 1}, {2, 2}};
    ModelLayer by_cell = layer_of(shards(20, 3));
    by_cell.paint = Paint::by_cell;
    by_cell.cell_colours = share(CellColours{{glm::vec3(-1), glm::vec3(1)}, {{1, 1, kRed}, {0, 0, kGreen}}});
    ModelLayer copies = layer_of(scaled(ball(2), 0.1F));
    copies.paint = Paint::by_triangle;
    copies.depth = DepthUse::x_ray;
    copies.triangle_colours = share(std::vector(copies.mesh->triangles.size(), kGreen));
    copies.instances = share(std::vector{glm::mat4(1), glm::translate(glm::mat4(1), {0.5F, 0, 0})});
    const ModelLayer cut_out =
        card({.texture = 0, .alpha_mode = AlphaMode::mask, .wrap_u = TextureWrap::mirror}, {halves(kRed, Colour(0))});

    Frame frame = frame_of({cut_out, ordered, by_cell, glass, copies});
    Sketch sketch;
    sketch.box({glm::vec3(-0.7F), glm::vec3(0.7F)}, kGreen, 1);
    sketch.dot({0, 0, 1}, kRed, 6);
    sketch.fill(Box{glm::vec3(0.2F), glm::vec3(0.5F)}, faded(kRed, 0.3F));
    frame.panes[0].sketches = {{.sketch = share(std::move(sketch)), .fade = true}};
    frame.panes[0].section = Plane{{0, -1, 0}, 0.6F};
    frame.panes[0].overlay = share(halves(Colour(0), Colour(0, 0, 255, 40)));
    return frame;
}

Image full_picture(const Frame& frame) {
    Renderer renderer;
    renderer.draw(frame);
    return renderer.picture();
}

Image draft_picture(const Frame& frame) {
    const Canvas canvas(frame.size, 0, true);
    glDepthMask(GL_TRUE);
    glClear(GL_DEPTH_BUFFER_BIT);
    Renderer renderer;
    renderer.draw_background(frame, {0, 0});
    renderer.draw_draft(frame, 1, {0, 0});
    return read_pixels({0, 0}, frame.size);
}

// Names the colour in the middle of each quarter of a card: red, green, dim red, or nothing.
std::string stripes(const Image& picture) {
    std::string names;
    for (const int x : {19, 38, 57, 77}) {
        const Colour pixel = picture.at(x, kSize.y / 2);
        names += pixel.r > 180 ? 'R' : pixel.g > 180 ? 'G' : pixel.r > 90 ? 'r' : '-';
    }
    return names;
}

class Rendering : public ::testing::Test {
    OffscreenContext context_;
};

TEST_F(Rendering, MaterialsShowTheirAlphaAndWrapModes) {
    const auto expect_stripes = [](const ModelLayer& layer, const std::string& wanted) {
        EXPECT_EQ(stripes(full_picture(frame_of({layer}))), wanted);
        EXPECT_EQ(stripes(draft_picture(frame_of({layer}))), wanted);
    };
    const Image holed = halves(faded(kRed, 0.6F), faded(kGreen, 0));
    expect_stripes(card({.texture = 0}, {holed}), "RGRG");
    expect_stripes(card({.texture = 0, .wrap_u = TextureWrap::clamp}, {holed}), "RGGG");
    expect_stripes(card({.texture = 0, .wrap_u = TextureWrap::mirror}, {holed}), "RGGR");
    expect_stripes(card({.texture = 0, .alpha_mode = AlphaMode::mask}, {holed}), "R-R-");
    expect_stripes(card({.texture = 0, .alpha_mode = AlphaMode::mask, .alpha_cutoff = 0.7F}, {holed}), "----");
    expect_stripes(card({.texture = 0, .alpha_mode = AlphaMode::blend}, {holed}), "r-r-");

    const Material separate{.texture = 0, .alpha_mode = AlphaMode::blend, .alpha_texture = 1};
    expect_stripes(card(separate, {holed, halves(Colour(0, 0, 0, 255), Colour(255))}), "-G-G");
    expect_stripes(card(separate, {holed, halves(Colour(0, 0, 0, 255), Colour(255, 255, 255, 0))}), "R-R-");
}

TEST_F(Rendering, SlicesAddUpToTheWholePicture) {
    const Frame frame = frame_with_everything();
    Renderer renderer;
    constexpr std::uint64_t kWork = 7;
    std::uint64_t done = 0;
    while (!renderer.draw_slice(frame, 1, done, kWork)) done += kWork;
    EXPECT_GT(done, 20 * kWork);
    EXPECT_EQ(renderer.picture().pixels, full_picture(frame).pixels);
}

TEST_F(Rendering, ADraftDiffersOnlyAlongEdges) {
    const Frame frame = frame_of({layer_of(ball(8))});
    EXPECT_LT(difference(draft_picture(frame), full_picture(frame)), 0.04);

    Frame with_cells = frame;
    Sketch sketch;
    sketch.box({glm::vec3(-0.8F), glm::vec3(0.8F)}, kGreen, 1);
    with_cells.panes[0].sketches = {{share(std::move(sketch))}};
    EXPECT_GT(difference(draft_picture(frame), draft_picture(with_cells)), 0.03);
}

// Stands in for a driver that runs out of memory at one upload.
struct FailingDriver {
    static inline PFNGLBUFFERDATAPROC real_upload;
    static inline PFNGLGETERRORPROC real_error;
    static inline int uploads_left;
    static inline bool failed;

    explicit FailingDriver(int good_uploads) {
        uploads_left = good_uploads;
        real_upload =
            std::exchange(glad_glBufferData, [](GLenum target, GLsizeiptr size, const void* data, GLenum use) {
                if (uploads_left-- != 0) return real_upload(target, size, data, use);
                failed = true;
            });
        real_error = std::exchange(
            glad_glGetError, []() -> GLenum { return std::exchange(failed, false) ? GL_OUT_OF_MEMORY : real_error(); });
    }
    FailingDriver(const FailingDriver&) = delete;
    ~FailingDriver() {
        glad_glBufferData = real_upload;
        glad_glGetError = real_error;
    }
};

TEST_F(Rendering, AFailedUploadIsReportedAndTriedAgain) {
    const Frame frame = frame_with_everything();
    Renderer renderer;
    // Each attempt gets a little further, since the uploads that succeeded are kept.
    int failures = 0;
    for (bool drawn = false; !drawn;) {
        const FailingDriver driver(failures == 0 ? 0 : 2);
        try {
            renderer.draw(frame);
            drawn = true;
        } catch (const Error& error) {
            EXPECT_STREQ(error.what(), "the OpenGL driver is out of memory");
            ASSERT_LT(++failures, 20);
        }
    }
    EXPECT_GT(failures, 5);
    EXPECT_EQ(renderer.picture().pixels, full_picture(frame).pixels);
}

#ifdef CLEAVE_HAS_EGL
// WebGL 2 is OpenGL ES 3.0. Any call or shader that such a context refuses makes the renderer throw.
TEST_F(Rendering, OpenGlEsDrawsTheSamePictures) {
    const Frame frame = frame_with_everything();
    const Image full = full_picture(frame);
    const Image draft = draft_picture(frame);

    eglBindAPI(EGL_OPENGL_ES_API);
    EGLDisplay display = eglGetCurrentDisplay();
    constexpr std::array<EGLint, 3> kVersion{EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, kVersion.data());
    ASSERT_TRUE(eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context));
    ASSERT_TRUE(std::string_view(reinterpret_cast<const char*>(glGetString(GL_VERSION))).starts_with("OpenGL ES 3"));
    EXPECT_LT(difference(full_picture(frame), full), 0.002);
    EXPECT_LT(difference(draft_picture(frame), draft), 0.002);
}
#endif

}  // namespace
}  // namespace cleave::testing
