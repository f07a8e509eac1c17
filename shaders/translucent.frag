// Glass, ice, and the surface of water. What lies within the water has been drawn already.
#include "heavens.glsl"
#include "mirror.glsl"
#include "shading.glsl"
#include "water.glsl"
#include "waves.glsl"

uniform sampler2DArray blocks;

in vec2 uv;
flat in float layer;
flat in vec3 tint;
flat in vec3 facing;
in float roughness;
in float skylight;
in vec3 through;
in vec4 sea;

out vec4 pixel;

const float REFRACTIVE_INDEX = 1.33;

// Layers of light, each already multiplied by its share.
vec4 over(vec4 below, vec3 light, float share) {
    return mix(below, vec4(light, 1.0), share);
}

float fresnel(float cosine) {
    float grazing = 1.0 - clamp(cosine, 0.0, 1.0), squared = grazing * grazing;
    return 0.025 + 0.9 * squared * squared;
}

// White water: a rim along the shore, and lines of surf that roll in toward it.
float surf(float lace) {
    float shore = 8.0 * sea.z;
    float roller = fract(0.42 * shore + turning(300.0) / TAU + 4.0 * sea.x);
    float lines = smoothstep(0.0, 0.06, roller) * fading(0.06, 0.55, roller);
    float froth = max(1.0 - shore / 0.9, 0.8 * lines * fading(0.8, 3.6, shore));
    return sea.w * smoothstep(0.0, 0.3, froth * (0.5 + 1.6 * lace) - 0.42);
}

vec4 from_above(vec4 film, vec3 way, vec3 normal, float sunshine) {
    vec3 bounced = reflect(way, normal);
    bounced.y = abs(bounced.y);
    float open = skylight * skylight * skylight;
#ifdef REFLECTIONS
    vec3 seen = mirrored(position, bounced, open * clouded(bounced, vec3(0.0), 4.0));
#else
    vec3 seen = open * sky_colour(bounced);
#endif
    vec4 layers = over(film, seen * through + haze, fresnel(-dot(way, normal)));
#ifdef SPECULAR
    float off = 1.0 - dot(bounced, shining);
    vec3 glitter = direct * (9.0 * exp(-1400.0 * off) + 0.3 * exp(-70.0 * off));
    layers.rgb += glitter * through * sunshine * open * smoothstep(-0.02, 0.04, shining.y);
#endif
    return layers;
}

// The whole sky shows within Snell's window. Around that, the surface mirrors the deep.
vec4 from_below(vec3 way, vec3 normal) {
    vec3 bent = refract(way, -normal, REFRACTIVE_INDEX), bounced = reflect(way, normal);
    bounced.y = -abs(bounced.y);
    Veil deep = water_veil(water_colour(tint, skylight), 0.0, bounced, 400.0);
    vec3 seen = deep.added * (1.35 + 7.0 * dot(normal.xz, way.xz));
#ifdef REFLECTIONS
    const vec3 DIMMED = vec3(0.35, 0.8, 0.9);  // by the water between the surface and the bed
    seen = mix(seen, DIMMED * mirrored(position, bounced, seen / DIMMED), 0.22);
#endif
    float window = bent == vec3(0.0) ? 0.0 : 1.0 - fresnel(dot(bent, normal));
    bent = normalize(bent + vec3(0.0, 1e-3, 0.0));
    vec3 sky = clouded(bent, sun_and_moon(bent), 4.0) * 1.7;
    sky += direct * (0.3 + 3.0 * pow(max(dot(bent, shining), 0.0), 12.0));
    // Where land or ice is in the way, that shows instead.
    float open = smoothstep(0.94, 1.0, skylight) * float(is_sky(gl_FragCoord.xy / screen));
    return over(over(vec4(0.0), sky * through + haze, open), seen * through + haze, 1.0 - window);
}

vec4 water(vec4 texel, float sunshine) {
    vec3 way = normalize(position), ripple = ripples_at(anchor.xz + position.xz);
    vec3 normal = normalize(facing - facing.y * vec3(sea.xy + ripple.xy, 0.0).xzy);
    // Still water is nearly clear. The lightest ripples of rough water break into foam.
    float body = mix(facing.y > 0.0 ? 0.1 : 0.55, 0.86, min(4.0 * roughness, 1.0));
    float foam = roughness * roughness * (0.02 + 0.8 * smoothstep(0.72, 0.94, texel.g));
#ifdef FOAM
    foam = max(foam, 0.9 * surf(ripple.z) * facing.y);
#endif
    vec4 layers = over(vec4(0.0), shaded(1.2 * texel.rgb * tint, sunshine), body);
#ifdef DIRECT
    // Through distant water one would see that the bed ends at the edge of the view.
    vec3 deep = water_veil(water_colour(tint, skylight), 0.0, way, 400.0).added;
    float distant = smoothstep(0.2, 0.6, length(position.xz) / view_distance);
    layers = over(layers, deep * through + haze, distant);
    layers = from_above(layers, way, normal, sunshine);
#else
    layers = gl_FrontFacing ? from_above(layers, way, normal, sunshine) : from_below(way, normal);
#endif
    // Seen from under the sea, as through a window, the side of still water is clear.
    layers *= float(under_the_sea == 0 || facing.y > 0.0 || roughness > 0.0);
    layers = over(layers, shaded(vec3(0.97), sunshine), foam);
    // The air's fog hides what is under the water too.
    float clear = gl_FrontFacing && waterline <= 0.0 ? through.g : 1.0;
    return layers + (1.0 - layers.a) * vec4(haze, 1.0 - clear) * float(clear < 1.0);
}

void main() {
    vec4 texel = texture(blocks, vec3(uv, layer));
    float sunshine = sunshine();
    vec4 layers = water(texel, sunshine);
    if (facing == vec3(0.0)) layers = over(vec4(0.0), shaded(texel.rgb * tint, sunshine), texel.a);
    else if (gl_FragCoord.w > 1.0 / LENS) discard;
    if (!gl_FrontFacing && facing.y <= 0.0) discard;
    pixel = vec4(finished(layers.rgb / max(layers.a, 1e-3)), layers.a);
}
