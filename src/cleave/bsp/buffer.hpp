#pragma once

#include <cstddef>
#include <memory>

namespace cleave::bsp_detail {

// An array to be filled again and again. Unlike a vector, it neither clears nor copies what is about to be overwritten.
template <typename Item>
class Buffer {
public:
    // Makes room for `count` items, whose values are unspecified.
    Item* reset(std::size_t count) {
        if (count > capacity_ || !items_) {
            items_.reset();
            items_.reset(new Item[count]);
            capacity_ = count;
        }
        size_ = count;
        return data();
    }
    void shrink_to(std::size_t count) { size_ = count; }

    std::size_t size() const { return size_; }
    std::size_t capacity() const { return capacity_; }
    Item* data() { return items_.get(); }
    const Item* data() const { return items_.get(); }
    const Item* begin() const { return data(); }
    const Item* end() const { return data() + size_; }
    Item& operator[](std::size_t i) { return items_[i]; }
    const Item& operator[](std::size_t i) const { return items_[i]; }

private:
    std::unique_ptr<Item[]> items_;
    std::size_t size_ = 0;
    std::size_t capacity_ = 0;
};

}  // namespace cleave::bsp_detail
