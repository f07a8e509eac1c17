// Finds the block that a ray would hit, if a slope were made of blocks. Those whose centres are
// behind its plane are solid. The mesh stays smooth, so the steps cost no triangles.

struct BlockHit {
    vec3 axis;  // of the face
    vec3 point;
};

// Follows a ray from a point on the plane to the nearest face across an axis.
vec3 nearest_crossing(vec3 point, vec3 dir, vec3 axis) {
    float along = dot(point, axis);
    return point + dir * (floor(along + 0.5) - along) / dot(dir, axis);
}

// The centre of the block that a ray enters at a face.
vec3 block_behind(BlockHit hit, vec3 dir) {
    return floor(hit.point + 0.5 * hit.axis * sign(dir)) + 0.5;
}

// Whether a ray goes from air into a solid block at a face.
bool enters_ground(BlockHit hit, vec3 dir, vec3 point, vec3 normal) {
    float height = dot(normal, block_behind(hit, dir) - point);
    return height < 0.0 && height >= dot(normal, hit.axis * sign(dir));
}

// The ray meets the plane at `point`. It takes no march: a top is tried, and then a side.
BlockHit block_hit(vec3 point, vec3 dir, vec3 normal) {
    const vec3 X = vec3(1, 0, 0), Y = vec3(0, 1, 0), Z = vec3(0, 0, 1);
    BlockHit top = BlockHit(Y, nearest_crossing(point, dir, Y));
    vec2 facing = -normal.xz * dir.xz;  // how much of the sides along x and z the eye sees
    if (max(facing.x, facing.y) < 1e-3 || enters_ground(top, dir, point, normal)) return top;

    // The sides of this layer of blocks zigzag along the contour through their centres.
    float to_contour = normal.y * (0.5 - fract(point.y)) / max(facing.x + facing.y, 0.05);
    vec3 contour = point + dir * to_contour;
    BlockHit side = BlockHit(X, nearest_crossing(contour, dir, X));
    if (facing.y > 1e-3 && !enters_ground(side, dir, point, normal)) {
        side = BlockHit(Z, nearest_crossing(contour, dir, Z));
    }
    side.point.y = clamp(side.point.y, floor(point.y) + 0.01, floor(point.y) + 0.99);
    return side;
}
