#include "render/renderer.hpp"

#include <algorithm>

#include "frame/gaps.hpp"
#include "render/canvas.hpp"
#include "render/model_renderer.hpp"
#include "render/sketch_renderer.hpp"
#include "render/textures.hpp"

namespace cleave {
namespace {

constexpr int kSamples = 4;
// A picture with more pixels than this is not multisampled, because that would take gigabytes.
constexpr std::int64_t kMostSampledPixels = 20'000'000;

void copy_picture(glm::ivec2 size, glm::ivec2 to) {
    glBlitFramebuffer(0, 0, size.x, size.y, to.x, to.y, to.x + size.x, to.y + size.y, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

// Recovers a pixel's own colour and opacity from how it looks over black and over white (Smith and Blinn, 1996). Unlike
// an alpha channel in the framebuffer, this stays true where alpha is turned into coverage.
Colour separated(Colour over_black, Colour over_white) {
    const glm::ivec3 through = glm::ivec3(over_white) - glm::ivec3(over_black);
    const int alpha = std::clamp(255 - (through.r + through.g + through.b + 1) / 3, 0, 255);
    if (alpha == 0) return Colour(0);
    return {glm::min((glm::ivec3(over_black) * 255 + alpha / 2) / alpha, 255), alpha};
}

// Fills a rectangle of the bound framebuffer, given by its bottom left corner.
void fill_rectangle(glm::ivec2 corner, glm::ivec2 size, glm::vec4 colour) {
    if (size.x <= 0 || size.y <= 0) return;
    glEnable(GL_SCISSOR_TEST);
    glScissor(corner.x, corner.y, size.x, size.y);
    glClearColor(colour.r, colour.g, colour.b, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glDisable(GL_SCISSOR_TEST);
}

}  // namespace

struct Renderer::Parts {
    ModelRenderer models;
    SketchRenderer sketches;
    ProgramVariants screen{"screen"};
    GlObject no_attributes{GlKind::vertex_array};
    UploadCache<GlObject> images;
    glm::ivec2 size{0};
    int samples = 0;
    std::optional<Canvas> sampled;
    std::optional<Canvas> resolved;
    glm::vec4 plain_background{1};  // takes the place of any but the theme's

    void resize(glm::ivec2 wanted) {
        if (size == wanted) return;
        size = glm::ivec2(0);
        const bool huge = std::int64_t{wanted.x} * wanted.y > kMostSampledPixels;
        samples = huge ? 0 : std::min(kSamples, gl_integer(GL_MAX_SAMPLES));
        sampled.emplace(wanted, samples, true);
        resolved.emplace(wanted, 0, false);
        size = wanted;
    }

    static void set_viewport(const Frame& frame, const Pane& pane, glm::ivec2 corner) {
        glViewport(corner.x + pane.left, corner.y + frame.size.y - pane.top(frame.size.y) - pane.size.y, pane.size.x,
                   pane.size.y);
    }

    // Fills the viewport with the image, or with the background gradient if the image is null.
    void cover(const Shared<Image>& image, const Frame& frame) {
        const Palette& palette = palette_of(frame.theme);
        const bool plain = frame.background != Background::theme;
        const Program& program = screen.use({{"IMAGE", image != nullptr}});
        program.set("top", plain ? plain_background : unit_colour(palette.background_top));
        program.set("bottom", plain ? plain_background : unit_colour(palette.background_bottom));
        if (image) glBindTexture(GL_TEXTURE_2D, images.get({image}, [&] { return upload_image(*image); }).id());
        set_enabled(GL_BLEND, image != nullptr);
        glDisable(GL_DEPTH_TEST);
        glBindVertexArray(no_attributes.id());
        glDrawArrays(GL_TRIANGLES, 0, 3);
    }

    void fill_gaps(const Frame& frame, glm::ivec2 corner) const {
        for (const FrameGap& gap : frame_gaps(frame)) {
            const bool plain = gap.is_matte && frame.background != Background::theme;
            fill_rectangle(corner + glm::ivec2(gap.left, 0), {gap.width, frame.size.y},
                           plain ? plain_background : gap.colour);
        }
    }

    // Draws into the bound framebuffer.
    void draw_panes(const Frame& frame, float pixel_scale, Quality quality, glm::ivec2 corner, Slice& slice) {
        models.release_unused();
        sketches.release_unused();
        images.release_unused();
        glDisable(GL_SCISSOR_TEST);
        glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);

        const Palette& palette = palette_of(frame.theme);
        for (const Pane& pane : frame.panes) {
            const PaneView view(pane, pixel_scale, quality);
            set_viewport(frame, pane, corner);
            for (const ModelLayer& layer : pane.models) models.draw(layer, view, palette, slice);
            if (pane.overlay && !slice.next(1).empty()) cover(pane.overlay, frame);
            for (const SketchLayer& layer : pane.sketches)
                sketches.draw(layer, layer.uncut ? view.without_section() : view, slice);
        }
        throw_if_gl_failed();
    }
};

Renderer::Renderer() : parts_(std::make_unique<Parts>()) {}
// A program that is deleted while it is in use stays current, and ImGui's backend would fail to restore it.
Renderer::~Renderer() { glUseProgram(0); }

void Renderer::draw(const Frame& frame, float pixel_scale) {
    // A driver may hold all the triangles that it has been given in memory, so it gets a few million at a time.
    constexpr std::uint64_t kWork = 2'000'000;
    for (std::uint64_t done = 0; !draw_slice(frame, pixel_scale, done, kWork); done += kWork) wait_for_gl();
}

bool Renderer::draw_slice(const Frame& frame, float pixel_scale, std::uint64_t done, std::uint64_t work) {
    Parts& parts = *parts_;
    parts.resize(frame.size);
    parts.sampled->bind(GL_FRAMEBUFFER);
    if (done == 0) {
        glDepthMask(GL_TRUE);
        glClear(GL_DEPTH_BUFFER_BIT);
        draw_background(frame, {0, 0});
    }
    Slice slice(done, work);
    parts.draw_panes(frame, pixel_scale, parts.samples > 1 ? Quality::multisampled : Quality::full, {0, 0}, slice);
    if (slice.reaches_end()) {
        parts.resolved->bind(GL_DRAW_FRAMEBUFFER);
        copy_picture(frame.size, {0, 0});
    }
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    return slice.reaches_end();
}

void Renderer::draw_background(const Frame& frame, glm::ivec2 corner) {
    parts_->fill_gaps(frame, corner);
    for (const Pane& pane : frame.panes) {
        Parts::set_viewport(frame, pane, corner);
        parts_->cover(nullptr, frame);
    }
}

void Renderer::draw_draft(const Frame& frame, float pixel_scale, glm::ivec2 corner) {
    Slice whole;
    parts_->draw_panes(frame, pixel_scale, Quality::draft, corner, whole);
}

void Renderer::show(glm::ivec2 corner) const {
    if (parts_->size.x == 0) return;
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    parts_->resolved->bind(GL_READ_FRAMEBUFFER);
    copy_picture(parts_->size, corner);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

Image Renderer::picture() const {
    parts_->resolved->bind(GL_READ_FRAMEBUFFER);
    return read_pixels({0, 0}, parts_->size);
}

Image Renderer::capture(const Frame& frame, float pixel_scale) {
    const auto drawn_over = [&](float grey) {
        parts_->plain_background = {grey, grey, grey, 1};
        draw(frame, pixel_scale);
        return picture();
    };
    if (frame.background != Background::none) return drawn_over(1);
    Image image = drawn_over(0);
    std::ranges::transform(image.pixels, drawn_over(1).pixels, image.pixels.begin(), separated);
    return image;
}

Image read_pixels(glm::ivec2 corner, glm::ivec2 size) {
    Image image = Image::filled(size, Colour(0));
    glReadPixels(corner.x, corner.y, size.x, size.y, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
    for (int y = 0; y < size.y / 2; ++y) {
        std::swap_ranges(&image.at(0, y), &image.at(0, y) + size.x, &image.at(0, size.y - 1 - y));
    }
    return image;
}

}  // namespace cleave
